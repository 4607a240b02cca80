from collections.abc import Mapping, Sequence
from typing import Any

from ...model.document import Document, Site
from ...model.errors import is_count
from ..base import Tool, pointer
from ..parameters import MAX_QUERY_CHARS, parameters, string


class KeywordSearch(Tool):
    """Substring search of titles, descriptions and the start of the text."""

    kind = "keyword_search"
    sample = ("keyword", "title")
    default_title = "Search by keyword"
    optional_options = ("covers", "content_chars")
    input_schema = parameters(["keyword"], keyword=string("Words to look for", maxLength=MAX_QUERY_CHARS))

    def read_options(self) -> None:
        expected = "a whole number from 0 up, or None"
        self.content_chars = self.option("content_chars", 500, expected, lambda n: n is None or is_count(n))

    def default_description(self, siblings: Mapping[str, str]) -> str:
        partial = self.content_chars is not None
        text = f"first {self.content_chars} characters" if partial else "whole text"
        return (
            f"Find posts in {self.scope} by keyword, in their title, description and {text}. "
            "An empty array [] is normal: no match."
            + (pointer(siblings, "search", "To search the whole text use {}.") if partial else "")
        )

    def data(self, site: Site, covered: Sequence[Document]) -> Any:
        return [
            {
                "fields": [document.title, document.description, document.opening(self.content_chars)],
                "slug": document.slug,
                "date": document.date,
                "excerpt": document.summary,
            }
            for document in covered
        ]
