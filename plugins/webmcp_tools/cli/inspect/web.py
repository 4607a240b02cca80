"""Plain HTTP requests that stay on one origin. They see the statuses and headers that a page cannot."""

import gzip
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.message import Message
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import quote, urljoin, urlsplit

from ...config.origin_trial import ascii_host

TIMEOUT_SECONDS = 15
MAX_REDIRECTS = 10
NETWORK_ERRORS = (OSError, HTTPException, EOFError, ValueError, zlib.error)
REDIRECTS = {301, 302, 303, 307, 308}
HEADERS = {"User-Agent": "pelican-webmcp", "Accept": "*/*", "Accept-Encoding": "gzip"}


class Origin(NamedTuple):
    scheme: str
    host: str
    port: int

    @classmethod
    def of(cls, url: str) -> "Origin | None":
        """None for anything but a well-formed http or https address."""
        try:
            parts = urlsplit(url)
            default_port = {"http": 80, "https": 443}[parts.scheme]
            host = ascii_host(parts.hostname or "")
            return cls(parts.scheme, host, parts.port or default_port) if host else None
        except (KeyError, ValueError):
            return None

    @property
    def is_loopback(self) -> bool:
        return self.host in {"localhost", "127.0.0.1", "::1"} or self.host.endswith(".localhost")


@dataclass(frozen=True)
class Response:
    """`failure` is None after a 200, and otherwise completes a sentence that starts with the address."""

    url: str
    failure: str | None = None
    headers: Message = field(default_factory=Message)
    body: bytes = b""

    def header(self, name: str) -> str:
        return ", ".join(self.headers.get_all(name, []))

    def json(self) -> Any:
        """None if the body is not JSON."""
        try:
            return json.loads(self.body)
        except ValueError:
            return None


def get(url: str, origin: Origin) -> Response:
    for hop in range(MAX_REDIRECTS):
        if Origin.of(url) != origin:
            return Response(url, f"{f'redirects to {url}, which ' if hop else ''}is on another origin")
        try:
            status, headers, body = _request("GET", url, origin, HEADERS)
            if status not in REDIRECTS or "Location" not in headers:
                return Response(url, None if status == 200 else f"answers HTTP {status}", headers, body)
            url = urljoin(url, headers["Location"])
        except NETWORK_ERRORS as error:
            return Response(url, f"did not answer ({error})")
    return Response(url, "redirects in a loop")


def post(url: str, origin: Origin, message: object, headers: Mapping[str, str]) -> Response:
    """Send JSON to an address of the origin. A redirect is a failure, as it is for many clients."""
    sent = {**HEADERS, "Content-Type": "application/json", **headers}
    try:
        status, received, body = _request("POST", url, origin, sent, json.dumps(message).encode())
    except NETWORK_ERRORS as error:
        return Response(url, f"did not answer ({error})")
    return Response(url, None if status == 200 else f"answers HTTP {status}", received, body)


def _request(
    method: str, url: str, origin: Origin, headers: dict[str, str], payload: bytes | None = None
) -> tuple[int, Message, bytes]:
    connect = HTTPSConnection if origin.scheme == "https" else HTTPConnection
    connection = connect(origin.host, origin.port, timeout=TIMEOUT_SECONDS)
    parts = urlsplit(url)
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    try:
        connection.request(method, quote(path, safe="%/?=&:@!$'()*+,;"), payload, headers)
        response = connection.getresponse()
        body = response.read()
    finally:
        connection.close()
    is_packed = response.headers.get("Content-Encoding") == "gzip"
    return response.status, response.headers, gzip.decompress(body) if is_packed else body
