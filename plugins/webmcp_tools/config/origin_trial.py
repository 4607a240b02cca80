"""Read an origin-trial token, to tell its owner why Chrome would ignore it."""

import base64
import json
from dataclasses import dataclass
from datetime import UTC, datetime
from urllib.parse import urlsplit

# A version byte and a signature come first, then the payload's length in four bytes.
LENGTH_AT = 1 + 64
PAYLOAD_AT = LENGTH_AT + 4
DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Token:
    origin: str
    feature: str
    expiry: datetime
    covers_subdomains: bool

    def covers(self, url: str) -> bool:
        (scheme, host, port), (own_scheme, own_host, own_port) = _origin(url), _origin(self.origin)
        is_subdomain = self.covers_subdomains and host.endswith(f".{own_host}")
        return (scheme, port) == (own_scheme, own_port) and (host == own_host or is_subdomain)


def _origin(url: str) -> tuple[str, str, int | None]:
    parts = urlsplit(url, scheme="https")
    return parts.scheme, parts.hostname or "", parts.port or DEFAULT_PORTS.get(parts.scheme)


def read_token(token: str) -> Token:
    """Raises ValueError. The signature is not checked: only the browser has the key."""
    try:
        raw = base64.b64decode(token, validate=True)
        length = int.from_bytes(raw[LENGTH_AT:PAYLOAD_AT])
        payload = json.loads(raw[PAYLOAD_AT : PAYLOAD_AT + length])
        _origin(payload["origin"])
        expiry = datetime.fromtimestamp(payload["expiry"], UTC)
        return Token(payload["origin"], str(payload["feature"]), expiry, bool(payload.get("isSubdomain")))
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, OSError) as error:
        raise ValueError("not an origin-trial token") from error


def find_problem(token: str, site_url: str | None) -> str | None:
    """A sentence on what is wrong with the token, if anything is."""
    name = f"The token that ends in {token[-12:]!r}"
    try:
        read = read_token(token)
    except ValueError:
        return f"{name} is unreadable. Copy it again, whole, from the trial's registration page."
    if "webmcp" not in read.feature.lower():
        return f"{name} is for the feature {read.feature!r}, not WebMCP. Register for the WebMCP trial."
    if read.expiry <= datetime.now(UTC):
        return f"{name} expired on {read.expiry:%Y-%m-%d}. Renew it on the trial's registration page."
    if site_url and urlsplit(site_url).hostname and not read.covers(site_url):
        return f"{name} is for the origin {read.origin}, not {site_url}. Register the site's own origin."
    return None
