"""Join and minify the JavaScript modules, without Node.

It understands what our modules use and no more: named imports of relative paths, and `export` before a
declaration. Nothing is replaced inside the code, so a string always comes out as it went in.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

import rjsmin

from ..index import format as index_format

PACKAGE = Path(__file__).resolve().parents[1]
FORMAT_MODULE = PACKAGE / "runtime/core/format.js"
IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)
IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
COMMENT_LINE = re.compile(r"\s*(?://|/?\*)")
NESTED_TEMPLATE = re.compile(r"\$\{(?:[^{}`]|\{[^{}`]*\})*`")


def _check_templates(source: str, name: object) -> None:
    """rjsmin would take a nested template's text for code, as IMPORT would a template's second line."""
    for number, line in enumerate(source.splitlines(), 1):
        if not COMMENT_LINE.match(line) and (line.count("`") % 2 or NESTED_TEMPLATE.search(line)):
            raise ValueError(
                f"{name}:{number}: keep a template literal on one line, with no other inside it."
            )


@cache
def _source(path: Path) -> tuple[str, tuple[str, ...]]:
    """The module's text and the names that it exports."""
    if path == FORMAT_MODULE:
        shared = {name: value for name, value in vars(index_format).items() if name.isupper()}
        return _declare(shared), tuple(shared)
    source = path.read_text(encoding="utf-8")
    _check_templates(source, path)
    return source, tuple(EXPORT.findall(source))


class _Bundle:
    """Each imported module runs once, in a scope of its own."""

    def __init__(self) -> None:
        self.names: dict[Path, str] = {}
        self.code: list[str] = []

    def require(self, path: Path) -> str:
        """The name of the object that holds the module's exports."""
        if path not in self.names:
            body = EXPORT.sub("", self.link(path))
            self.names[path] = f"${len(self.names)}"
            self.code.append(
                f"const {self.names[path]}=(()=>{{{body}return{{{','.join(_source(path)[1])}}}}})();"
            )
        return self.names[path]

    def link(self, path: Path) -> str:
        def bind(found: re.Match[str]) -> str:
            exports = self.require((path.parent / found[2]).resolve())
            return f"const{{{found[1].replace(' as ', ':')}}}={exports};"

        return IMPORT.sub(bind, _source(path)[0])


@cache
def _joined(entry: str, modules: tuple[tuple[str, str], ...]) -> str:
    bundle = _Bundle()
    named = {name: Name(bundle.require(PACKAGE / path)) for name, path in modules}
    main = bundle.link(PACKAGE / entry)
    return str(rjsmin.jsmin("".join([*bundle.code, _declare({"MODULES": named} if named else {}), main])))


def module(entry: str, modules: dict[str, str] | None = None, /, **constants: Any) -> str:
    """An ES module with the entry's exports. It sees each constant, and `modules` by name in `MODULES`."""
    return _declare(constants) + _joined(entry, tuple((modules or {}).items()))


def script(entry: str, modules: dict[str, str] | None = None, /, **constants: Any) -> str:
    """The same as a classic script, which leaves no global behind."""
    return "{" + module(entry, modules, **constants).removesuffix(";") + "}"


def _declare(constants: dict[str, Any]) -> str:
    pairs = ",".join(f"{name}={literal(value)}" for name, value in constants.items())
    return f"const {pairs};" if pairs else ""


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


@cache
def stemmers() -> dict[str, str]:
    """The path of each of Snowball's modules, by its name."""
    paths = sorted((PACKAGE / "runtime/stemmers").glob("*.js"))
    return {path.stem: path.relative_to(PACKAGE).as_posix() for path in paths if path.stem != "base"}


def read_assets() -> dict[str, str]:
    """All JavaScript and CSS that a site can get, by its path in the package."""
    paths = [path for folder in ("runtime", "kinds") for path in (PACKAGE / folder).rglob("*.*s")]
    named = {path.relative_to(PACKAGE).as_posix(): path for path in paths if path.suffix in (".js", ".css")}
    return {name: named[name].read_text(encoding="utf-8") for name in sorted(named)}
