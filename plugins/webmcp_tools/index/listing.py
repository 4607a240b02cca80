"""The rows of the `list` kind, a few documents to a file."""

from collections.abc import Sequence
from math import ceil

from ..model.document import Document
from .tables import MAX_FILES, Tables

FIELDS = ("title", "url", "date", "type", "lang", "summary", "tags")


def add(tables: Tables, documents: Sequence[Document]) -> None:
    per_file = max(10, ceil(len(documents) / MAX_FILES["listing"]))
    tables.facts["listing"] = per_file
    for number, start in enumerate(range(0, len(documents), per_file)):
        batch = documents[start : start + per_file]
        tables.add("listing", number, [{name: getattr(each, name) for name in FIELDS} for each in batch])
