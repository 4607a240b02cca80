"""Make a Pelican site usable by AI agents, through WebMCP."""


def register() -> None:
    pass
