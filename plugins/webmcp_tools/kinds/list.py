from collections.abc import Mapping

from ..schema import FILTERS, OFFSET, integer, parameters
from .base import Tool, pointer


class List(Tool):
    """Documents by date."""

    kind = "list"
    default_title = "List posts"
    indexes = ("listing",)
    head_start = True
    input_schema = parameters(limit=integer("Results to return", 1, 50, default=10), offset=OFFSET, **FILTERS)

    def default_description(self, siblings: Mapping[str, str]) -> str:
        return (
            f"List or count the posts and pages of {self.scope}, newest first, with summaries. "
            "For the oldest, set offset near total." + pointer(siblings, "search", "For a topic use {}.")
        )
