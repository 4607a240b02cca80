"""Pure functions from documents to the files that the browser downloads."""
