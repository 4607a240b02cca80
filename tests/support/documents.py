"""Documents made without Pelican, for sites too large to build in a test."""

import json

from webmcp_tools.kinds.declared import read_tools
from webmcp_tools.model.cache import Cache
from webmcp_tools.model.document import Document, Section, Site
from webmcp_tools.model.subject import Subject
from webmcp_tools.publish.index import build_index


def document(slug, title, text, date="2025-03-01", tags=()):
    return Document(
        title=title,
        slug=slug,
        url=f"{slug}.html",
        output_file=f"{slug}.html",
        type="article",
        lang="zxx",  # No language, and so no stemming.
        date=date,
        modified=None,
        category=None,
        tags=tags,
        authors=(),
        description="",
        sections=(Section(text, text),),
        subject=Subject(),
    )


def write_site(output, documents):
    """Replace a built site's index with that of these documents."""
    version = json.loads((output / "webmcp/site.json").read_bytes())["code"]
    for name, data in build_index(
        Site("Large", None, "", tuple(documents)), read_tools({}), [], version, Cache()
    ).items():
        (output / name).parent.mkdir(exist_ok=True)
        (output / name).write_bytes(data)
