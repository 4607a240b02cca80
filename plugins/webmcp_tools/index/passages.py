"""A document's text in small pieces, so that an excerpt costs one piece and not the whole post."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from ..model.document import Document
from .tables import MAX_FILES, Tables

PASSAGE_CHARS = 1500
# A posting has one bit for each passage of its document. A longer document gets longer passages.
MAX_PASSAGES = 24
# In order of preference. Each is sought backwards from where a passage would end.
BREAKS = (re.compile(r".*(?:[.!?:] |[。！？])"), re.compile(r".* "), re.compile(r".*[^\w.']"))


class Segment(NamedTuple):
    """Text that lies within one section."""

    text: str
    section: str | None = None
    section_id: str | None = None


Passage = list[Segment]


def cut(document: Document) -> list[Passage]:
    segments = [Segment(each.text, each.name, each.heading_id) for each in document.sections if each.text]
    if document.description:
        segments.insert(0, Segment(document.description))
    total = sum(len(segment.text) for segment in segments)
    size = total / min(MAX_PASSAGES, max(1, round(total / PASSAGE_CHARS)))

    passages: dict[int, Passage] = defaultdict(list)
    position = 0
    for segment in segments:
        for text in _split(segment.text, ceil(size)):
            middle = position + len(text) / 2
            passages[int(middle / size)].append(Segment(text.strip(), *segment[1:]))
            position += len(text)
    return list(passages.values()) or [[]]


def _split(text: str, size: int) -> Iterator[str]:
    start = 0
    while len(text) - start > size * 1.3:
        found = (pattern.match(text, start + size * 2 // 3, start + size) for pattern in BREAKS)
        end = next((match.end() for match in found if match), start + size)
        yield text[start:end]
        start = end
    yield text[start:]


def add(tables: Tables, documents: Sequence[Document], passages: Sequence[list[Passage]]) -> None:
    """Each passage has a file to itself until there are too many; then the slots wrap around."""
    fits = sum(map(len, passages)) <= MAX_FILES["passages"]
    slots = max(1, len(documents) * MAX_PASSAGES) if fits else MAX_FILES["passages"]
    files: dict[int, dict[int, Any]] = defaultdict(dict)
    for id_, document in enumerate(documents):
        header = [document.title, document.url, document.date, document.type, document.lang]
        for number, passage in enumerate(passages[id_]):
            key = id_ + number * len(documents)
            files[key % slots][key] = [*header, passage]
    for slot, records in files.items():
        tables.add("passages", slot, records)
    tables.facts["passages"] = slots
