"""The constants that the index shares with its readers, who import them from runtime/core/format.js."""

from ..model import layout

# Raise this when the private files change in a way that an open page's code cannot read.
FORMAT = 1
MANIFEST = layout.MANIFEST
