"""Join and minify the browser modules, without Node.

It understands what runtime/ uses and no more: named imports of relative paths, and `export` before a
declaration. The modules end up in one scope, so their top-level names must differ.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import rjsmin

RUNTIME = Path(__file__).parent / "runtime"
IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ", re.MULTILINE)
IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)


def minify(source: str) -> str:
    # rjsmin keeps every line break that could end a statement, and the last semicolon of a block.
    return str(rjsmin.jsmin(source)).replace("}\n", "}").replace(";}", "}")


@cache
def _joined(entry: str) -> str:
    sources: dict[Path, str] = {}

    def visit(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for imported in IMPORT.findall(source):
                visit((path.parent / imported).resolve())
            sources[path] = IMPORT.sub("", source)

    visit((RUNTIME / entry).resolve())
    *dependencies, main = sources.values()
    return minify("\n".join([*(EXPORT.sub("", source) for source in dependencies), main]))


def module(entry: str, **constants: Any) -> str:
    """An ES module with the entry's exports. Each constant is written out wherever its name stands."""
    if not constants:
        return _joined(entry)
    names = re.compile(rf"\b(?:{'|'.join(constants)})\b")
    return names.sub(lambda name: literal(constants[name[0]]), _joined(entry))


def script(*entries: str, **constants: Any) -> str:
    """A classic script that leaves no global behind."""
    return "{" + "".join(module(entry, **constants) for entry in entries).removesuffix(";") + "}"


class Name(str):
    """Among constants, a variable's name and not a string."""


def literal(value: Any) -> str:
    """JavaScript for JSON data. It is ASCII, since a classic script is read in the page's encoding."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{_key(key)}:{literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(literal, value)) + "]"
    return value if isinstance(value, Name) else json.dumps(value)


def _key(key: str) -> str:
    if key == "__proto__":  # Written plainly, it would set the prototype.
        return '["__proto__"]'
    return key if IDENTIFIER.fullmatch(str(key)) else json.dumps(str(key))
