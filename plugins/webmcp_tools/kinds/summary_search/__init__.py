from collections.abc import Mapping, Sequence
from typing import Any

from ...model.document import Document, Site
from ..base import Tool, pointer
from ..parameters import MAX_QUERY_CHARS, integer, parameters, string


class SummarySearch(Tool):
    """Substring search of titles, tags and summaries, answered in lines of text."""

    kind = "summary_search"
    sample = ("query", "title")
    default_title = "Search summaries"
    replies_with_text = True
    input_schema = parameters(
        ["query"],
        query=string("Words to look for", maxLength=MAX_QUERY_CHARS),
        limit=integer("Results to return", 1, 10, default=5),
    )

    def default_description(self, siblings: Mapping[str, str]) -> str:
        return (
            f"Find posts in {self.scope} by their title, tags and summary. Each match is a title, a URL "
            "and a summary." + pointer(siblings, "search", "To search the whole text use {}.")
        )

    def data(self, site: Site, covered: Sequence[Document]) -> Any:
        return [
            {"fields": [document.title, ", ".join(document.tags), document.summary], "url": document.url}
            for document in covered
        ]
