from collections.abc import Mapping, Sequence
from typing import Any

from ...model.document import Document, Site
from ...model.errors import require
from ..base import Tool, pointer
from ..parameters import MAX_QUERY_CHARS, parameters, string


class KeywordSearch(Tool):
    """Substring search of titles, descriptions and the start of the text."""

    kind = "keyword_search"
    default_title = "Search by keyword"
    optional_options = ("covers", "content_chars")
    input_schema = parameters(["keyword"], keyword=string("Words to look for", maxLength=MAX_QUERY_CHARS))

    def __init__(self, name: str, where: str, options: Mapping[str, Any]) -> None:
        super().__init__(name, where, options)
        self.content_chars: int | None = options.get("content_chars", 500)
        valid = self.content_chars is None or (type(self.content_chars) is int and self.content_chars >= 0)
        require(valid, self.at("content_chars"), "a whole number from 0 up, or None", self.content_chars)

    @staticmethod
    def sample_input(document: Mapping[str, Any]) -> dict[str, Any]:
        return {"keyword": document["title"]}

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
