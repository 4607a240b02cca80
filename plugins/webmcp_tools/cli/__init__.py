"""The `pelican-webmcp` command."""
