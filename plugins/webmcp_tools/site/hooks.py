"""Where the plugin joins a Pelican run. Each run's state lives on its own Pelican object."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

from pelican import signals
from pelican.generators import Generator

from ..config.origin_trial import find_problem
from ..config.settings import read_config
from ..kinds.declared import read_tools
from ..model.errors import BuildError, printable
from .compat import finalize_last, is_watching
from .run import Run

logger = logging.getLogger(__name__)


def register() -> None:
    signals.initialized.connect(_check_settings)
    signals.get_generators.connect(_start_run)


def _check_settings(pelican: Any) -> None:
    """Pelican swallows what `register()` raises, so this is the first place that can stop a build."""
    try:
        config = pelican.webmcp_config = read_config(pelican.settings)
        pelican.webmcp_tools = read_tools(config.declared_tools) if config else ()
    except BuildError as error:
        raise SystemExit(printable(f"webmcp_tools: {error}")) from None
    for token in config.trial_tokens if config else ():
        if problem := find_problem(token, pelican.settings["SITEURL"]):
            logger.warning(f"WEBMCP_ORIGIN_TRIAL: {problem}")
    _keep_output_out_of_content(pelican.settings)
    finalize_last(_finish_run, pelican)


def _keep_output_out_of_content(settings: dict[str, Any]) -> None:
    """With `PATH = "."` the next build would read our Markdown copies as posts."""
    content, output = Path(settings["PATH"]).resolve(), Path(settings["OUTPUT_PATH"]).resolve()
    if content in output.parents:
        for name in ("ARTICLE_EXCLUDES", "PAGE_EXCLUDES"):
            settings[name] = [*settings[name], str(output.relative_to(content))]


def _start_run(pelican: Any) -> type | None:
    if not hasattr(pelican, "webmcp_config"):  # An instance from before the plugin was registered.
        return None
    run = pelican.webmcp_run = Run(pelican.webmcp_config, pelican.webmcp_tools, pelican.settings)

    class Joiner(Generator):  # type: ignore[misc]
        """It only fetches the run's context, but other plugins expect every generator to be a real one."""

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            super().__init__(*args, **kwargs)
            run.join(self.context)

    return Joiner


def _finish_run(pelican: Any) -> None:
    try:
        entries = vars(pelican).pop("webmcp_run").finish(getattr(pelican, "webmcp_cache", {}))
        pelican.webmcp_cache = entries if is_watching() else {}
    except Exception as error:
        if is_watching():
            # The watcher would rebuild at once, for ever, and `--fatal` makes even a log line raise.
            with suppress(RuntimeError):
                logger.error(printable(f"webmcp_tools: {error}"), exc_info=not isinstance(error, BuildError))
        elif isinstance(error, BuildError):
            raise SystemExit(printable(f"webmcp_tools: {error}")) from None
        else:
            raise
