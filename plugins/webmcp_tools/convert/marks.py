"""Unicode noncharacters that carry a meaning through the Markdown converter. No text may hold them."""

import re

LINK_OPEN, LINK_CLOSE, SITE_ROOT = "\ufdd0", "\ufdd1", "\ufdd2"
BACKSLASH = "\ufdd3"  # So that the converter cannot escape it in turn.
HEADING_OPEN, HEADING_CLOSE = "\ufdd4", "\ufdd5"
NOTE_OPEN, NOTE_CLOSE = "\ufdd6", "\ufdd7"

HEADING = re.compile(rf"{HEADING_OPEN}(\d+){HEADING_CLOSE}")
NOTE = re.compile(f"{NOTE_OPEN}(.*?){NOTE_CLOSE}")
_UNWANTED = [*map(chr, range(0xFDD0, 0xFDD8)), "\u00ad"]  # Soft hyphens go with them.
_AS_ENTITY = re.compile(r"&#(?i:x0*fdd[0-7]|0*649(?:7[6-9]|8[0-3]))(?![0-9a-fA-F]);?")


def without_marks(text: str) -> str:
    for character in _UNWANTED:
        text = text.replace(character, "")
    return _AS_ENTITY.sub("", text)
