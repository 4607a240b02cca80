"""The thin edge that knows Pelican."""
