"""Read an origin-trial token, to tell its owner why Chrome would ignore it."""

import base64
import json
from dataclasses import dataclass
from datetime import UTC, datetime
from unicodedata import normalize
from urllib.parse import urlsplit

# A version byte and a signature come first, then the payload's length in four bytes.
LENGTH_AT = 1 + 64
PAYLOAD_AT = LENGTH_AT + 4
DEFAULT_PORTS = {"http": 80, "https": 443}
VERSIONS = (2, 3)
FEATURE = "WebMCP"


@dataclass(frozen=True)
class Token:
    version: int
    origin: str
    feature: str
    expiry: datetime
    covers_subdomains: bool
    is_third_party: bool

    def covers(self, url: str) -> bool:
        (scheme, host, port), (own_scheme, own_host, own_port) = _origin(url), _origin(self.origin)
        is_subdomain = self.covers_subdomains and host.endswith(f".{own_host}")
        return (scheme, port) == (own_scheme, own_port) and (host == own_host or is_subdomain)


def ascii_host(host: str) -> str:
    """As browsers spell it. Python's `idna` codec follows an older standard, which turns ß into ss."""
    labels = normalize("NFKC", host).lower().split(".")
    return ".".join(each if each.isascii() else f"xn--{each.encode('punycode').decode()}" for each in labels)


def _origin(url: str) -> tuple[str, str, int | None]:
    parts = urlsplit(url, scheme="https")
    return parts.scheme, ascii_host(parts.hostname or ""), parts.port or DEFAULT_PORTS.get(parts.scheme)


def read_token(token: str) -> Token:
    """Raises ValueError. The signature is not checked: only the browser has the key."""
    try:
        raw = base64.b64decode(token, validate=True)
        length = int.from_bytes(raw[LENGTH_AT:PAYLOAD_AT])
        payload = json.loads(raw[PAYLOAD_AT : PAYLOAD_AT + length])
        _origin(payload["origin"])
        expiry = datetime.fromtimestamp(payload["expiry"], UTC)
        return Token(
            version=raw[0],
            origin=payload["origin"],
            feature=str(payload["feature"]),
            expiry=expiry,
            covers_subdomains=bool(payload.get("isSubdomain")),
            is_third_party=raw[0] == 3 and bool(payload.get("isThirdParty")),
        )
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, OSError) as error:
        raise ValueError("not an origin-trial token") from error


def find_problem(token: str, site_url: str | None) -> str | None:
    """A sentence on what is wrong with the token, if anything is."""
    name = f"The token that ends in {token[-12:]!r}"
    try:
        read = read_token(token)
    except ValueError:
        return f"{name} is unreadable. Copy it again, whole, from the trial's registration page."
    if read.version not in VERSIONS:
        return f"{name} is of version {read.version}, which Chrome ignores. Register for a new one."
    if read.is_third_party:
        return (
            f"{name} is a third-party token, which Chrome ignores in a site's own pages. "
            "Register again, without third-party matching."
        )
    if read.feature != FEATURE:
        return f"{name} is for the feature {read.feature!r}, not WebMCP. Register for the WebMCP trial."
    if read.expiry <= datetime.now(UTC):
        return f"{name} expired on {read.expiry:%Y-%m-%d}. Renew it on the trial's registration page."
    if site_url and urlsplit(site_url).hostname and not read.covers(site_url):
        return f"{name} is for the origin {read.origin}, not {site_url}. Register the site's own origin."
    return None
