"""Each folder here is one kind of tool: `__init__.py` declares it, and `tool.js` runs it."""

import pkgutil
from importlib import import_module

from .base import Published, Tool

for _kind in pkgutil.iter_modules(__path__):
    if _kind.ispkg:
        import_module(f".{_kind.name}", __name__)

KINDS: dict[str, type[Tool]] = {kind.kind: kind for kind in Tool.__subclasses__()}

__all__ = ["KINDS", "Published", "Tool"]
