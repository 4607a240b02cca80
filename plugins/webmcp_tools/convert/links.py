"""Links whose absolute form depends on where the site is served.

They travel through the Markdown between marks, and are relative to the document unless they begin with the
mark for the site's root. runtime/kinds/read.js resolves them in the browser, and `resolve` does for files.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import quote, urlsplit

from .marks import LINK_CLOSE, LINK_OPEN, SITE_ROOT

MARKED = re.compile(f"{LINK_OPEN}({SITE_ROOT}?)(.*?){LINK_CLOSE}")
ABSOLUTE = ("http:", "https:", "mailto:", "data:")
PATH_RELATIVE = re.compile(r"(?![\w+.-]+:)[^/#?]")
# Brackets and spaces are escaped too, since they would end a Markdown link.
SAFE_IN_LINKS = "%/:?#@!$&'*+,;=~"


def escape_address(address: str) -> str:
    return quote(address, safe=SAFE_IN_LINKS)


@dataclass(frozen=True)
class LinkBase:
    """What one document's links are relative to."""

    site_url: str = ""  # What Pelican put before its links to the site, without the final slash.
    own_folder: str = ""  # For `a/post` in the file `a/post/index.html`, where hosts add a slash: `post/`.

    def mark(self, address: str) -> str | None:
        """None for an address that is the same wherever the site is served."""
        if address.startswith(ABSOLUTE) and not address.startswith(f"{self.site_url}/"):
            return None
        for prefix in (self.site_url, urlsplit(self.site_url).path):
            if address.startswith(f"{prefix}/") and not address.startswith(f"{prefix}//"):
                return LINK_OPEN + SITE_ROOT + escape_address(address[len(prefix) + 1 :]) + LINK_CLOSE
        folder = self.own_folder if PATH_RELATIVE.match(address) else ""
        return LINK_OPEN + folder + escape_address(address) + LINK_CLOSE


def resolve(markdown: str, from_root: Callable[[str], str], from_document: Callable[[str], str]) -> str:
    return MARKED.sub(lambda link: (from_root if link[1] else from_document)(link[2]), markdown)
