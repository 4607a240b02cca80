"""All files of one build, in the order in which they must appear."""

from collections.abc import Iterable, Sequence

from ..config.settings import Config
from ..kinds import Published, Tool
from ..model.cache import Cache
from ..model.document import Site
from . import mcp
from .index import build_index
from .llms import build_llms_files
from .scripts import PageScripts, shared_scripts


def build_files(
    site: Site,
    config: Config,
    tools: Sequence[Tool],
    *,
    version: str,
    pages: Iterable[PageScripts],
    published: Published,
    cache: Cache,
) -> dict[str, bytes]:
    options = {tool.name: tool.runtime_options(published) for tool in tools}
    specs = [
        tool.spec([each for each in tools if each.on.includes(tool.on)], options[tool.name]) for tool in tools
    ]
    pageless = [tool.without_page() for tool in tools if not tool.needs_page]
    offered = [
        {"definition": tool.definition(pageless), "spec": tool.spec(pageless, options[tool.name])}
        for tool in pageless
    ]

    # Modules come before the scripts that load them.
    scripts = shared_scripts(site, config, version, specs)
    for page in sorted(pages, key=lambda page: page.loader):
        scripts |= page.files
    files = {name: source.encode() for name, source in scripts.items()} | build_index(
        site, tools, offered, version, cache
    )
    mcp_url = site.url + mcp.ENDPOINT if config.worker else None
    files[mcp.TOOL_LIST] = mcp.tool_list(site, [each["definition"] for each in offered], mcp_url)
    if config.worker:
        files[config.worker] = mcp.worker(site)
    if config.llms_txt:
        files |= build_llms_files(site, full=config.llms_txt == "full", mcp_url=mcp_url)
    return files
