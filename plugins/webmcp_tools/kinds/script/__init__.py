from typing import Any

from ...config.schema import check_input_schema
from ...model.errors import is_text, require_known
from ..base import Published, Tool


class Script(Tool):
    """The site's own tool: a JavaScript module among its static files."""

    kind = "script"
    required_options = ("module", "description")
    optional_options = ("input_schema", "read_only", "returns")
    clamped_parameters = ()
    needs_page = True

    def read_options(self) -> None:
        self.module = self.option("module", None, "a file's path", is_text)
        schema, returns = self.options.get("input_schema", {}), self.options.get("returns", "data")
        check_input_schema(self.at("input_schema"), schema)
        self.input_schema = {"type": "object", "properties": {}, **schema}
        self.read_only = self.option("read_only", False, "True or False", lambda each: isinstance(each, bool))
        require_known(self.at("returns"), "form of reply", returns, ["data", "text"])
        self.replies_with_text = returns == "text"

    def static_files(self) -> tuple[str, ...]:
        return (self.module,)

    def runtime_options(self, published: Published) -> dict[str, Any]:
        return {"module": published.static_file(self.at("module"), self.module)}
