"""Keep a build's cache beside Pelican's, and by Pelican's settings. Losing it costs only time."""

import gzip
import logging
import pickle
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any

from ..model.cache import Entries

logger = logging.getLogger(__name__)

FILE = "webmcp_tools"
PACKAGE = Path(__file__).resolve().parents[1]
# Those whose results are in the cache.
LIBRARIES = ("pygments", "regex", "selectolax")


@cache
def _code_stamp() -> bytes:
    sources = (path.read_bytes() for path in sorted(PACKAGE.rglob("*.py")))
    versions = [sys.version, *(import_module(name).__version__ for name in LIBRARIES)]
    return sha256(repr(versions).encode() + b"".join(sources)).digest()


def load_cache(settings: dict[str, Any]) -> Entries:
    if settings["LOAD_CONTENT_CACHE"]:
        # It may be missing, or damaged in whatever way.
        with suppress(Exception), gzip.open(Path(settings["CACHE_PATH"], FILE)) as file:
            if file.read(len(_code_stamp())) == _code_stamp():
                return dict(pickle.loads(file.read()))
    return {}


def save_cache(settings: dict[str, Any], entries: Entries) -> None:
    path = Path(settings["CACHE_PATH"], FILE)
    try:
        if settings["CACHE_CONTENT"] and entries:
            path.parent.mkdir(parents=True, exist_ok=True)
            # gzip is there for its checksum. To compress would take longer than the rest of a rebuild.
            with gzip.open(path, "wb", compresslevel=0) as file:
                file.write(_code_stamp())
                pickle.dump(entries, file, pickle.HIGHEST_PROTOCOL)
        elif path.is_file() and not settings["LOAD_CONTENT_CACHE"]:
            path.unlink()  # It may hold a post that is now withdrawn.
    except OSError as error:
        logger.warning(f"Could not save the agent tools' cache: {error}")
