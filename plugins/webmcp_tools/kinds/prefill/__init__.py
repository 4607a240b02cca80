import logging
import re
from collections.abc import Mapping
from typing import Any

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from ...model.errors import is_text, is_text_map, require, require_known
from ...model.subject import Subject, address_key
from ..base import Published, Tool
from ..parameters import parameters, string

logger = logging.getLogger(__name__)

MAX_VALUE_CHARS = 2000
NEVER_FILLED = ("hidden", "password", "file", "submit", "reset", "button", "image", "checkbox", "radio")
FILLABLE = "textarea, select, input" + "".join(f":not([type={kind} i])" for kind in NEVER_FILLED)


class Prefill(Tool):
    """Opens a form with a draft in it, and leaves the sending to the visitor."""

    kind = "prefill"
    default_title = "Draft a message"
    required_options = ("url", "fields")
    optional_options = ("query", "carry", "compose")
    read_only = False
    replies_with_text = True

    def __init__(self, name: str, where: str, options: Mapping[str, Any]) -> None:
        super().__init__(name, where, options)
        url, fields, query = options["url"], options["fields"], options.get("query", {})
        is_path = isinstance(url, str) and not re.search(r"^//|^\w+:|[?#]", url)
        require(is_path, self.at("url"), "the path of a page of this site, with no host, ? or #", url)
        valid_fields = is_text_map(fields) and fields and all(map(is_text, fields.values()))
        require(valid_fields, self.at("fields"), "a dict of parameter names to descriptions", fields)
        require(is_text_map(query), self.at("query"), "a dict of strings", query)
        require(query.keys().isdisjoint(fields), self.at("query"), "free of the names in 'fields'", query)
        carry, compose = options.get("carry", "fragment"), options.get("compose")
        require_known(self.at("carry"), "way to carry values", carry, ["fragment", "query"])
        require(compose is None or _is_css_selector(compose), self.at("compose"), "a CSS selector", compose)

        self.form = {"fields": list(fields), "query": dict(query), "carry": carry, "compose": compose}
        self.input_schema = parameters(
            **{field: string(about, maxLength=MAX_VALUE_CHARS) for field, about in fields.items()}
        )

    def default_description(self, siblings: Mapping[str, str]) -> str:
        return (
            "Open this site's form with a draft in it. Nothing is sent or stored: the visitor has to "
            "press send. Pass only what the visitor told you; every field is optional."
        )

    def page_script(self, page: Subject) -> tuple[str, Any] | None:
        is_destination = address_key(self.options["url"]) in map(address_key, page.url)
        return ("kinds/prefill/arrive.js", self.form) if is_destination else None

    def runtime_options(self, published: Published) -> dict[str, Any]:
        url, html = published.page(self.at("url"), self.options["url"])
        if html is not None:
            for lack in self._lacks(LexborHTMLParser(html)):
                logger.warning(f"{self.where}: the page {self.options['url']!r} has no {lack}.")
        return {"url": url, "form": self.form}

    def _lacks(self, page: LexborHTMLParser) -> list[str]:
        lacks = []
        if not page.css_first('script[src*="webmcp/"]'):
            lacks.append("tag to fill it in; include webmcp/register.html there")
        if compose := self.options.get("compose"):
            if not {box.mem_id for box in page.css(compose)} & {box.mem_id for box in page.css(FILLABLE)}:
                lacks.append(f"text box that matches {compose!r}")
        else:
            names = {control.attributes.get("name") for control in page.css(FILLABLE)}
            lacks += [
                f"fillable control named {field!r}" for field in self.options["fields"] if field not in names
            ]
        return lacks


def _is_css_selector(value: Any) -> bool:
    try:
        return is_text(value) and LexborHTMLParser("").css(value) is not None
    except SelectolaxError:
        return False
