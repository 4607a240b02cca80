"""Turn Pelican's articles and pages into documents."""

import logging
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from typing import Any

from pelican.utils import get_relative_path, path_to_url

from ..convert.body import convert_body, to_text
from ..convert.links import LinkBase
from ..convert.plain import as_read, prose_as_read
from ..model.document import Document
from .addresses import file_name
from .exposure import Candidate
from .metadata import joined, names

logger = logging.getLogger(__name__)


def gather_documents(candidates: Iterable[Candidate], settings: Mapping[str, Any]) -> tuple[Document, ...]:
    """Newest first, undated last. Call this only after the writers: reading a body fixes it for good."""
    by_address = sorted(candidates, key=lambda candidate: candidate.subject.url)
    documents = []
    for candidate in sorted(by_address, key=_age, reverse=True):
        try:
            documents.append(_document(candidate, settings))
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # A panic in a compiled library is not an Exception.
            logger.warning(f"{candidate.content.source_path} is left out of the agent tools: {error!r}")
    return tuple(documents)


def _age(candidate: Candidate) -> tuple[str, float]:
    when = getattr(candidate.content, "date", None)
    return _day(when) or "", when.timestamp() if isinstance(when, datetime) else 0


def _day(when: object) -> str | None:
    return when.isoformat()[:10] if isinstance(when, date) else None


def _document(candidate: Candidate, settings: Mapping[str, Any]) -> Document:
    content, subject = candidate.content, candidate.subject
    # With the address that the page itself was written with, Pelican has the body ready.
    is_relative = settings["RELATIVE_URLS"]
    site_url = path_to_url(get_relative_path(content.save_as)) if is_relative else settings["SITEURL"]
    url, file_url = subject.url
    base = LinkBase(site_url.rstrip("/"), f"{url.rpartition('/')[2]}/" if file_url == f"{url}/" else "")
    title = as_read(joined(content.title))
    html = content.get_content(site_url) or ""
    body = convert_body(html, title, base)
    if body.warning:
        logger.warning(f"{content.source_path} {body.warning}")
    return Document(
        title=title,
        slug=str(getattr(content, "slug", "")),
        url=url,
        output_file=file_name(content.save_as),
        type=candidate.type,
        lang=joined(content.lang),
        date=_day(getattr(content, "date", None)),
        modified=_day(getattr(content, "modified", None)),
        category=next(iter(subject.category), None),
        tags=subject.tag,
        authors=names(content, "authors"),
        description=_description(content, settings),
        sections=body.sections,
        subject=subject,
    )


def _description(content: Any, settings: Mapping[str, Any]) -> str:
    for key in ("description", "summary"):
        value = joined(content.metadata.get(key))
        is_html = key in settings["FORMATTED_FIELDS"] and value.lstrip().startswith("<")
        if text := to_text(value) if is_html else prose_as_read(value, None):
            return text
    return ""
