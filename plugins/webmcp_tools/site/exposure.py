"""Decide which articles and pages the tools may show."""

import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pelican.generators import ArticlesGenerator, PagesGenerator

from ..config.selectors import Selector
from ..config.settings import Config
from ..kinds import Tool
from ..model.errors import BuildError, did_you_mean, is_one_typo_away
from ..model.subject import Subject, address_key, name_key
from .addresses import subsite_folder
from .metadata import declared, loosely_named, subject_of

logger = logging.getLogger(__name__)

LISTS = {
    "article": ("articles", "hidden_articles", "drafts", "drafts_translations"),
    "page": ("pages", "hidden_pages", "draft_pages", "draft_translations"),
}
TRANSLATION_LISTS = ("translations", "hidden_translations")
NO = {"false", "no", "off", "0"}
YES = {"true", "yes", "on", "1"}


def _spelling_key(name: str) -> str:
    """Pelican lists `Work Notes` and `work-notes` on one page. Its slug would also join `C` and `C++`."""
    return re.sub(r"[\s-]+", "-", name_key(name))


@dataclass(frozen=True)
class Candidate:
    """An article or page of any status."""

    content: Any
    type: str
    subject: Subject
    metadata: list[tuple[str, str]]

    def says(self, key: str) -> set[str]:
        """The first word of each value of this key; what follows may be a comment."""
        return {(value.split() or [""])[0].strip("\"'") for name, value in self.metadata if name == key}


class Exposure:
    """Nothing is worked out until the first page is rendered, when other plugins have had their say."""

    def __init__(
        self,
        config: Config,
        settings: Mapping[str, Any],
        context: Mapping[str, Any],
        generators: Sequence[Any],
    ) -> None:
        self.config = config
        self.settings = settings
        self.context = context
        self.generators = generators

    @cached_property
    def candidates(self) -> dict[int, Candidate]:
        """By the identity of their content."""
        found = {id(content): (content, type_) for content, type_ in self._contents()}
        return {
            key: Candidate(c, type_, subject_of(c, type_), declared(c)) for key, (c, type_) in found.items()
        }

    def _contents(self) -> Iterator[tuple[Any, str]]:
        for generator in self.generators:
            if isinstance(generator, ArticlesGenerator | PagesGenerator):
                type_ = "article" if isinstance(generator, ArticlesGenerator) else "page"
                for name in (*LISTS[type_], *TRANSLATION_LISTS):
                    for content in getattr(generator, name):
                        # i18n_subsites takes translations off the lists, but what they say still counts.
                        yield from ((each, type_) for each in (content, *content.translations))

    @cached_property
    def exposed(self) -> list[Candidate]:
        barred = {key for key, candidate in self.candidates.items() if self._is_barred(candidate)}
        barred_languages = defaultdict(set)
        for key in barred:
            barred_languages[self._family(self.candidates[key])].add(self.candidates[key].content.lang)
        return [
            candidate
            for key, candidate in self.candidates.items()
            if key not in barred
            and not barred_languages[self._family(candidate)] - {candidate.content.lang}
            and self._is_public(candidate)
        ]

    def _family(self, candidate: Candidate) -> object:
        """What a post shares with its translations. Pelican links only those of the same status."""
        attributes = self.settings[f"{candidate.type.upper()}_TRANSLATION_ID"]
        if not attributes:
            return id(candidate.content)
        names = [attributes] if isinstance(attributes, str) else attributes
        return candidate.type, *(str(getattr(candidate.content, name, id(candidate))) for name in names)

    @cached_property
    def _spellings(self) -> dict[str, set[str]]:
        spellings = defaultdict(set)
        for candidate in self.candidates.values():
            for name in (*candidate.subject.category, *candidate.subject.tag):
                spellings[_spelling_key(name)].add(name)
        return spellings

    def _in_every_spelling(self, *names: str) -> tuple[str, ...]:
        return tuple(each for name in names for each in (name, *self._spellings[_spelling_key(name)]))

    def _aliases(self, candidate: Candidate) -> Subject:
        """Every name by which an owner may mean to exclude a post. Here, too wide is the safe side."""
        subject = candidate.subject
        urls = [*subject.url, str(candidate.content.url).replace("../", "")]
        if folder := subsite_folder(self.settings, self.context):
            urls += [f"{folder}/{url}" for url in subject.url]
        categories = loosely_named(candidate.metadata, "category", "categories") if subject.category else []
        return Subject(
            url=tuple(urls),
            category=self._in_every_spelling(*subject.category, *categories),
            tag=self._in_every_spelling(*subject.tag, *loosely_named(candidate.metadata, "tags")),
            type=subject.type,
        )

    def _is_barred(self, candidate: Candidate) -> bool:
        exclude = self.config.exclude
        is_excluded = bool(exclude.alternatives) and exclude.matches(self._aliases(candidate))
        marks = candidate.says("webmcp")
        for mark in sorted(marks - NO - YES):
            source = candidate.content.source_path
            logger.warning(f"{source}: 'Webmcp: {mark}' keeps nothing back. Did you mean 'false'?")
        return is_excluded or not NO.isdisjoint(marks)

    def _is_public(self, candidate: Candidate) -> bool:
        statuses = {candidate.content.status, *candidate.says("status")}
        if self.config.include_hidden.matches(candidate.subject):
            statuses.discard("hidden")
        flags = candidate.says("private") | candidate.says("draft")
        return (
            statuses.isdisjoint({"draft", "hidden", "skip"})
            and flags <= {*NO, "", "none", "null"}
            and not candidate.says("password")
        )

    def check_selectors(self, tools: Sequence[Tool], pages: Collection[Subject]) -> None:
        """A value that matches nothing is a likely slip, and in an exclusion it would be a leak."""
        if subsite_folder(self.settings, self.context):
            return  # A language site has only part of the content. The main site's run checks for it.
        subjects = {candidate.subject for candidate in self.candidates.values()}
        if self.config.exclude.alternatives:
            self._check(self.config.exclude, list(map(self._aliases, self.candidates.values())))
        self._check(self.config.include_hidden, subjects)
        for tool in tools:
            self._check(tool.covers, subjects)
            self._check(tool.on, subjects.union(pages))

    def _check(self, selector: Selector, subjects: Collection[Subject]) -> None:
        for key, value in selector.values():
            if any(subject.has(key, value) for subject in subjects):
                continue
            normal = address_key if key == "url" else name_key
            known = sorted({name for subject in subjects for name in getattr(subject, key)})
            if key == "url" and value.endswith("/*"):
                known += sorted(
                    {url[: at + 1] + "*" for url in known for at, c in enumerate(url) if c == "/"}
                )
            meant = next((name for name in known if is_one_typo_away(normal(name), normal(value))), None)
            fault = f"{selector.where}: the {key} {value!r} matches nothing."
            if meant and selector is self.config.exclude:
                raise BuildError(f"{fault} Did you mean {meant!r}? As it stands, that would be exposed.")
            logger.warning(fault + did_you_mean(value, known))
