"""Where a site's files come from: its host, or its output folder. Neither reads anything outside it."""

import asyncio
import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import httpx2

from ...model.origin import Origin

# What one call may take, for all of its files together.
DEADLINE_SECONDS = 13
MAX_MEGABYTES = 32
MAX_REDIRECTS = 5
CHUNK_BYTES = 2**20


class DownloadError(Exception):
    """The message is the cause, in a few words."""


class MissingFileError(DownloadError):
    pass


class OutsideError(DownloadError):
    def __init__(self, address: str) -> None:
        super().__init__("it is outside the site")
        self.address = address


@dataclass
class Allowance:
    """What is left of one call's time and bytes. `start` is on the event loop's clock."""

    start: float
    bytes_left: int = MAX_MEGABYTES * 1_000_000

    async def read(self, source: "LiveSite | OutputFolder", path: str, *, fresh: bool) -> str:
        """Raises DownloadError or TimeoutError."""
        body = bytearray()
        async with asyncio.timeout_at(self.start + DEADLINE_SECONDS):
            async with aclosing(source.chunks(path, fresh)) as chunks:
                async for chunk in chunks:
                    self.bytes_left -= len(chunk)
                    if self.bytes_left < 0:
                        raise DownloadError(f"it is over {MAX_MEGABYTES} MB")
                    body += chunk
        return body.decode("utf-8-sig", errors="replace")


class OutputFolder:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()

    async def chunks(self, path: str, fresh: bool) -> AsyncGenerator[bytes, None]:
        try:
            # Resolved each time, since a deploy may be a link that is turned to a new folder.
            folder = self.folder.resolve()
            file = (folder / unquote(path.partition("?")[0])).resolve()
            if not file.is_relative_to(folder):
                raise OutsideError(str(file))
            if not file.is_file():
                raise MissingFileError("there is no such file")
            with file.open("rb") as stream:
                while chunk := stream.read(CHUNK_BYTES):
                    yield chunk
        except (OSError, ValueError, RuntimeError) as error:
            raise DownloadError(str(error)) from error


class LiveSite:
    def __init__(self, address: str) -> None:
        """Raises ValueError for anything but an http or https address."""
        if not (origin := Origin.of(address)):
            raise ValueError(address)
        url = httpx2.URL(address)
        path = url.raw_path.decode().partition("?")[0].removesuffix("/index.html").rstrip("/")
        # A password is for the host, and stays out of replies.
        self.root = f"{url.scheme}://{url.netloc.decode()}{path}/"
        self._client = httpx2.AsyncClient(
            auth=(url.username, url.password) if url.userinfo else None,
            headers={"User-Agent": "pelican-webmcp"},
            timeout=None,
            trust_env=not origin.is_loopback,
        )

    def _holds(self, url: httpx2.URL) -> bool:
        """A server may take an escaped dot or a backslash for a step upwards."""
        return str(url).startswith(self.root) and ".." not in re.split(r"[/\\;]", url.path)

    async def chunks(self, path: str, fresh: bool) -> AsyncGenerator[bytes, None]:
        headers = {"Cache-Control": "no-cache"} if fresh else {}
        try:
            url = httpx2.URL(self.root + path)
            for _ in range(MAX_REDIRECTS + 1):
                if not self._holds(url):
                    raise OutsideError(str(url))
                async with self._client.stream("GET", url, headers=headers) as response:
                    if response.next_request:
                        url = response.next_request.url
                        continue
                    if not response.is_success:
                        failure = MissingFileError if response.status_code == 404 else DownloadError
                        raise failure(f"HTTP {response.status_code}")
                    async for chunk in response.aiter_bytes():
                        yield chunk
                    return
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            raise DownloadError(str(error).rstrip(".") or "the network failed") from error
        raise DownloadError("it takes too many redirects")
