"""A table is a set of JSON files of which a call needs only a few. runtime/site.js reads them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import ceil
from typing import Any

# Some hosts cap a site at 20,000 files. However large it grows, these tables together stay under 9,000.
MAX_FILES = {"passages": 5500, "terms": 1300, "reading": 1000, "listing": 400, "spelling": 200, "sets": 60}

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def to_json(value: Any) -> bytes:
    return _ENCODER.encode(value).encode()


@dataclass
class Tables:
    files: dict[str, bytes] = field(default_factory=dict)
    # What the browser must know before it can ask for the right file. It goes into the manifest.
    facts: dict[str, Any] = field(default_factory=dict)

    def add(self, table: str, key: int | str, value: Any) -> None:
        self.files[f"{table}-{key}.json"] = to_json(value)

    def add_hashed(self, table: str, entries: Mapping[str, Any], file_bytes: int) -> None:
        """Spread the entries over files of about `file_bytes`, by the hash of their keys."""
        rows = {key: to_json([key, entries[key]]) for key in sorted(entries)}
        wanted = min(ceil(sum(map(len, rows.values())) / file_bytes), 2 * len(rows))
        buckets: list[list[bytes]] = [[] for _ in range(max(1, min(wanted, MAX_FILES[table])))]
        for key, row in rows.items():
            buckets[fnv1a(key) % len(buckets)].append(row)
        for number, bucket in enumerate(buckets):
            self.files[f"{table}-{number}.json"] = b"[" + b",".join(bucket) + b"]"
        self.facts[table] = len(buckets)


def fnv1a(key: str) -> int:
    """A hash that is three lines in the browser too."""
    value = 0x811C9DC5
    for byte in key.encode():
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    return value
