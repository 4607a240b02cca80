"""What the user named, a folder or a URL, as a page that answers."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urldefrag, urljoin, urlsplit

from ...model.layout import MANIFEST
from ..errors import InspectorError
from . import web
from .server import serve


@dataclass(frozen=True)
class Target:
    origin: web.Origin
    page: web.Response

    def get(self, url: str) -> web.Response:
        return web.get(url, self.origin)


@contextmanager
def open_target(name: str, page: str) -> Iterator[Target]:
    if Path(name).is_dir():
        with serve(Path(name), _published_path(Path(name))) as root:
            advice = f"Is {name} Pelican's output folder? To open another of its pages, pass --page."
            yield _reach(root, page, advice)
    else:
        yield _reach(name, page, "Check the address: the inspector requests nothing from any other origin.")


def _published_path(folder: Path) -> str:
    """The path of the SITEURL that the folder was built for, which its pages' links expect."""
    try:
        path = urlsplit(str(json.loads((folder / MANIFEST).read_bytes())["url"] or "")).path
    except (OSError, ValueError, KeyError, TypeError):
        return "/"
    return f"/{path.strip('/')}/".replace("//", "/")


def _reach(address: str, page: str, advice: str) -> Target:
    if not (origin := web.Origin.of(address)):
        raise InspectorError(
            f"{address} is neither a folder nor an http(s) URL. Build the site, and name its output folder."
        )
    url = _below(address, page) if page else address
    response = web.get(url, origin)
    if response.failure:
        raise InspectorError(f"{url} {response.failure}. {advice}")
    return Target(origin, response)


def _below(address: str, page: str) -> str:
    base = urldefrag(address).url.partition("?")[0]
    if not base.endswith(("/", ".html", ".htm")):
        base += "/"
    try:
        return urljoin(base, page.lstrip("/"))
    except ValueError:
        raise InspectorError(f"--page takes a path such as docs/first-post/, not {page}.") from None
