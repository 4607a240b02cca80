"""The `pelican-webmcp` command: see a site's tools as an agent does."""
