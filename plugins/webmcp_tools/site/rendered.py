"""Text that a template makes, taken from the pages that Pelican wrote."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from ..convert.page import PagePart, own_part
from ..convert.plain import as_read
from ..model.subject import address_key
from ..publish.tags import is_page
from .exposure import Exposure


class RenderedPages:
    def __init__(self, exposure: Exposure, output: Path) -> None:
        self.exposure = exposure
        self.output = output
        site_url = urlsplit(exposure.settings["SITEURL"])
        self.root = f"https://{site_url.netloc or 'site.invalid'}{site_url.path.rstrip('/')}/"

    def part(self, file: str, title: str | None = None, *, has_bylines: bool = False) -> PagePart:
        path = self.output / file
        html = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
        return own_part(
            # A feed or a search index may hold any post, with no link to tell by.
            html if is_page(file, html, is_content=True) else "",
            title=title,
            site_name=as_read(str(self.exposure.settings["SITENAME"])),
            ignore=self.exposure.config.ignore,
            has_bylines=has_bylines,
        )

    def link_to_kept_back(self, part: PagePart, file: str) -> str | None:
        """A list of posts would give away the title of one that is kept back, and often its summary."""
        return next((link for link in part.links if _place(link, self.root + file) in self._kept_back), None)

    @cached_property
    def _kept_back(self) -> set[str | None]:
        hidden = {_place(each, self.root) for each in self.exposure.addresses(exposed=False)}
        # A draft that Pelican writes to no file can claim any address, the home page's among them.
        shown = {_place(each, self.root) for each in ("", *self.exposure.addresses(exposed=True))}
        return hidden - {*shown, None}


def _place(address: str, base: str) -> str | None:
    """The same for all spellings of an address that a host may serve alike."""
    with suppress(ValueError):
        url = urlsplit(urljoin(base, address.strip()))
        path = address_key(url.path).removesuffix(".md").removesuffix(".html").removesuffix("/index")
        return f"{url.netloc.lower().removeprefix('www.')}/{path.rstrip('/')}"
    return None
