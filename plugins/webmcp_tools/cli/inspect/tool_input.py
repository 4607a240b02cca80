"""A tool's input, from the words of the command line."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from ..errors import CommandError


def read_input(words: Sequence[str], schema: Mapping[str, Any]) -> dict[str, Any]:
    """One JSON object, or key=value pairs. A value is JSON unless its parameter is a string."""
    if len(words) == 1 and words[0].lstrip().startswith("{"):
        try:
            return dict(_parse(words[0]))
        except ValueError as error:
            raise CommandError(f"The input is not valid JSON: {error}.") from None
    pairs = {}
    for word in words:
        name, equals, text = word.partition("=")
        if not (name and equals):
            raise CommandError(f"{word!r} is not key=value. Quote values with spaces: query='two words'.")
        is_string = schema.get("properties", {}).get(name, {}).get("type") == "string"
        try:
            pairs[name] = text if is_string else _parse(text)
        except ValueError:
            pairs[name] = text
    return pairs


def _parse(text: str) -> Any:
    def refuse(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is no JSON value")

    return json.loads(text, parse_constant=refuse)
