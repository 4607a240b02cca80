"""Make a Pelican site usable by AI agents, through WebMCP."""


def register() -> None:
    # Imported here, so that the command line starts without the code of a build.
    from .site import hooks

    hooks.register()
