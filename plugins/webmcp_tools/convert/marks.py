"""Unicode noncharacters that carry a meaning through the Markdown converter. No text may hold them."""

import re

LINK_OPEN, LINK_CLOSE, SITE_ROOT = "\ufdd0", "\ufdd1", "\ufdd2"
BACKSLASH = "\ufdd3"  # So that the converter cannot escape it in turn.
HEADING_OPEN, HEADING_CLOSE = "\ufdd4", "\ufdd5"
NOTE_OPEN, NOTE_CLOSE = "\ufdd6", "\ufdd7"

HEADING = re.compile(rf"{HEADING_OPEN}(\d+){HEADING_CLOSE}")
NOTE = re.compile(f"{NOTE_OPEN}(.*?){NOTE_CLOSE}")
# Soft hyphens and lone surrogates go with them.
_UNWANTED = re.compile("[\u00ad\ufdd0-\ufdd7\ud800-\udfff]")
_AS_ENTITY = re.compile(r"&#(?:x0*fdd[0-7]|0*649(?:7[6-9]|8[0-3]))(?![0-9a-f]);?", re.IGNORECASE)


def without_marks(text: str) -> str:
    return _AS_ENTITY.sub("", _UNWANTED.sub("", text))
