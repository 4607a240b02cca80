from collections.abc import Mapping
from typing import Any

from ...config.schema import check_input_schema
from ...model.errors import is_text, require, require_known
from ..base import Published, Tool


class Script(Tool):
    """The site's own tool: a JavaScript module among its static files."""

    kind = "script"
    required_options = ("module", "description")
    optional_options = ("input_schema", "read_only", "returns")
    clamped_parameters = ()
    needs_page = True

    def __init__(self, name: str, where: str, options: Mapping[str, Any]) -> None:
        super().__init__(name, where, options)
        require(is_text(options["module"]), self.at("module"), "a file's path", options["module"])

        schema = options.get("input_schema", {})
        check_input_schema(self.at("input_schema"), schema)
        self.input_schema = {"type": "object", "properties": {}, **schema}

        read_only = self.default_read_only = options.get("read_only", False)
        require(isinstance(read_only, bool), self.at("read_only"), "True or False", read_only)

        returns = options.get("returns", "data")
        require_known(self.at("returns"), "form of reply", returns, ["data", "text"])
        self.replies_with_text = returns == "text"

    def static_files(self) -> tuple[str, ...]:
        return (self.options["module"],)

    def runtime_options(self, published: Published) -> dict[str, Any]:
        return {"module": published.static_file(self.at("module"), self.options["module"])}
