"""Make a Pelican site usable by AI agents, through WebMCP."""

from .site.hooks import register

__all__ = ["register"]
