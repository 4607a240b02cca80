"""`tools`, `call` and `check`: see a site as a browser's agent does."""
