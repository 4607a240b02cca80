from collections.abc import Mapping

from ..base import Tool, pointer
from ..parameters import FILTERS, OFFSET, integer, parameters


class List(Tool):
    """Documents by date."""

    kind = "list"
    sample = ()
    default_title = "List posts"
    head_start = True
    input_schema = parameters(limit=integer("Results to return", 1, 50, default=10), offset=OFFSET, **FILTERS)

    def default_description(self, siblings: Mapping[str, str]) -> str:
        return (
            f"List or count the posts and pages of {self.scope}, newest first, with summaries. "
            "For the oldest, set offset near total." + pointer(siblings, "search", "For a topic use {}.")
        )
