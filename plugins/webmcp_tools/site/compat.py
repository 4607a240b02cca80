"""Each reliance on Pelican's internals, with the reason for it. Look here first when Pelican changes."""

import traceback
from collections.abc import Callable
from typing import Any

from jinja2 import Environment
from pelican import signals

# Takes a page's variables and the template's own way to render them.
RenderPage = Callable[[dict[str, Any], Callable[[dict[str, Any]], str]], str]


def intercept_rendering(environment: Environment, render_page: RenderPage) -> None:
    """No signal offers a page's HTML before it is written, and writing it twice would upset other plugins."""
    base: Any = environment.template_class

    class PageTemplate(base):  # type: ignore[misc]  # Another plugin may have set a class of its own.
        def render(self, *args: Any, **kwargs: Any) -> str:
            return render_page(dict(*args, **kwargs), super().render)

    environment.template_class = PageTemplate
    if environment.cache is not None:
        environment.cache.clear()  # Templates that are already loaded have the old class.


def finalize_last(receiver: Callable[[Any], None], pelican: Any) -> None:
    """A receiver for one sender runs after those for all senders, among them minifiers that break scripts."""
    signals.finalized.connect(receiver, sender=pelican)


def is_watching() -> bool:
    """Whether this is `pelican --autoreload`, which leaves no trace in the settings."""
    return any(
        frame.f_code.co_name == "autoreload" and frame.f_globals.get("__name__") == "pelican"
        for frame, _ in traceback.walk_stack(None)
    )
