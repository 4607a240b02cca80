"""Links whose absolute form depends on where the site is served.

They travel through the Markdown between marks: `OPEN + address + CLOSE` is relative to the document, and
one that begins with `ROOT` is relative to the site's root. runtime/kinds/read.js resolves them in the
browser, and `resolve` does for files.
"""

import re
from collections.abc import Callable
from urllib.parse import quote, urlsplit

OPEN, CLOSE, ROOT = "\ufdd0", "\ufdd1", "\ufdd2"
MARKED = re.compile(f"{OPEN}({ROOT}?)(.*?){CLOSE}")
# Brackets and spaces are escaped too, since they would end a Markdown link.
SAFE_IN_LINKS = "%/:?#@!$&'*+,;=~"


def escape_address(address: str) -> str:
    return quote(address, safe=SAFE_IN_LINKS)


def mark(address: str, site_url: str) -> str:
    """`site_url` is what Pelican put before this document's links to the site, without the final slash."""
    for prefix in (site_url, urlsplit(site_url).path):
        if address.startswith(f"{prefix}/") and not address.startswith(f"{prefix}//"):
            return OPEN + ROOT + escape_address(address[len(prefix) + 1 :]) + CLOSE
    return OPEN + escape_address(address) + CLOSE


def resolve(markdown: str, from_root: Callable[[str], str], from_document: Callable[[str], str]) -> str:
    return MARKED.sub(lambda link: (from_root if link[1] else from_document)(link[2]), markdown)
