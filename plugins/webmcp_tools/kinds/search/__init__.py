from collections.abc import Mapping
from typing import Any

from ..base import Tool, pointer
from ..parameters import FILTERS, MAX_QUERY_CHARS, OFFSET, integer, parameters, string


class Search(Tool):
    """Ranked search of the whole text."""

    kind = "search"
    default_title = "Search the site"
    head_start = True
    input_schema = parameters(
        ["query"],
        query=string("Keywords or a whole question; no operators", maxLength=MAX_QUERY_CHARS),
        limit=integer("Results to return", 1, 20, default=5),
        offset=OFFSET,
        **FILTERS,
    )

    @staticmethod
    def sample_input(document: Mapping[str, Any]) -> dict[str, Any]:
        return {"query": document["title"]}

    def default_description(self, siblings: Mapping[str, str]) -> str:
        return (
            f"Search the full text of {self.scope}, best match first. Any word may match, so check "
            "`missing` (words a result lacks), `unmatched` (words found nowhere) and `corrected` (words "
            "replaced by a guess)."
            + pointer(siblings, "read", "To read or quote a result, pass its url and section to {}.")
            + pointer(siblings, "list", "For the newest posts use {}.")
        )
