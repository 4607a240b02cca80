"""Measure the plugin's search and build beside Pagefind, MiniSearch, lunr and bm25s."""
