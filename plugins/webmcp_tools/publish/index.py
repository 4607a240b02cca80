"""Everything that the tools download, as named bytes."""

from collections.abc import Sequence
from hashlib import sha256
from importlib import import_module
from typing import Any

from ..config.selectors import EVERYTHING
from ..index import facets, fulltext
from ..index.format import FORMAT
from ..index.tables import Tables, to_json
from ..kinds import Tool
from ..model.document import Site
from ..model.layout import CATALOGUE, MANIFEST, data_folder

CATALOGUE_FIELDS = ("title", "slug", "url", "date", "type", "lang", "category", "tags", "authors", "summary")


def build_index(site: Site, tools: Sequence[Tool], offered: list[dict[str, Any]]) -> dict[str, bytes]:
    """The manifest comes last. It names the folder of all else, which is named after its contents."""
    documents = site.documents
    covers = {
        tool.name: [id_ for id_, document in enumerate(documents) if tool.covers.matches(document.subject)]
        for tool in tools
        if tool.covers is not EVERYTHING
    }
    tables = Tables()
    tables.add("offered", 0, offered)
    fulltext.add(tables, documents)
    facets.add(tables, documents, covers)
    for index in sorted({index for tool in tools for index in tool.indexes}):
        import_module(f"..index.{index}", __package__).add(tables, documents)
    for tool in tools:
        covered = [documents[id_] for id_ in covers[tool.name]] if tool.name in covers else documents
        if (data := tool.data(site, covered)) is not None:
            tables.add("tool", tool.name, data)

    digest = sha256(to_json(tables.facts))
    for name, data in tables.files.items():
        digest.update(name.encode())
        digest.update(data)
    folder = data_folder(digest.hexdigest())
    manifest = {
        "format": FORMAT,
        "data": folder,
        "url": site.url,
        "tools": {tool.name: tool.kind for tool in tools},
        "total": len(documents),
        **tables.facts,
    }
    catalogue = [{name: getattr(document, name) for name in CATALOGUE_FIELDS} for document in documents]
    return {
        **{folder + name: data for name, data in tables.files.items()},
        CATALOGUE: to_json({"version": 1, "documents": catalogue}),
        MANIFEST: to_json(manifest),
    }
