"""Each module here declares one kind of tool. Its browser half is runtime/kinds/<the same name>.js."""

import pkgutil
from importlib import import_module

from .base import Published, Tool

for _module in pkgutil.iter_modules(__path__):
    import_module(f".{_module.name}", __name__)

KINDS: dict[str, type[Tool]] = {kind.kind: kind for kind in Tool.__subclasses__()}

__all__ = ["KINDS", "Published", "Tool"]
