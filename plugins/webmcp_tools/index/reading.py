"""The Markdown of the `read` kind, found by address or slug without a list of all documents."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote

from ..model.document import Document
from .tables import MAX_FILES, Tables

FIELDS = ("title", "url", "date", "modified", "authors", "category", "tags")
FILE_BYTES = 4000
# A document this many times the size of a usual file gets its own, so that its neighbours stay cheap.
OUTSIZE = 8


def loose_key(address: str) -> str:
    """The same for the ways in which hosts spell one page. runtime/address.js does the same."""
    return re.sub(r"(?:(?:^|/)index)?\.html?$|/$", "", unquote(address))


def add(tables: Tables, documents: Sequence[Document]) -> None:
    sizes = [sum(len(section.markdown) for section in document.sections) for document in documents]
    usual = max(FILE_BYTES, sum(sizes) / max(1, min(len(documents), MAX_FILES["reading"])))
    entries: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for id_, document in enumerate(documents):
        entry = {"id": id_, "url": document.url, "slug": document.slug}
        key = loose_key(document.url)
        for alias in sorted({loose_key(document.slug), loose_key(document.output_file)} - {key}):
            entries[alias].append(entry)
        if sizes[id_] > OUTSIZE * usual:
            tables.add("outsize", id_, _page(document))
            entries[key].append(entry)
        else:
            entries[key].append({**entry, "page": _page(document)})
    tables.add_hashed("reading", entries, FILE_BYTES)


def _page(document: Document) -> dict[str, Any]:
    sections = [[each.name, each.level, each.anchors, each.markdown] for each in document.sections]
    return {**{name: getattr(document, name) for name in FIELDS}, "sections": sections}
