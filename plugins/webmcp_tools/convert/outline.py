"""Collect a body's blocks into sections, one for each heading."""

from collections import Counter
from dataclasses import dataclass, field

from ..model.document import Section


@dataclass(slots=True)
class Draft:
    heading: str = ""
    level: int = 0
    id: str | None = None
    anchors: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    markdown: list[str] = field(default_factory=list)


def to_sections(drafts: list[Draft]) -> tuple[Section, ...]:
    """The first draft holds what comes before any heading."""
    return tuple(
        Section(
            text="\n".join(draft.texts),
            markdown="".join(draft.markdown),
            name=name,
            heading=draft.heading,
            level=draft.level,
            heading_id=draft.id,
            anchors=tuple(dict.fromkeys(draft.anchors)),
        )
        for draft, name in zip(drafts, [None, *_names(drafts[1:])], strict=True)
    )


def _names(drafts: list[Draft]) -> list[str]:
    """A repeated heading is prefixed by its parent, and numbered if that is not enough."""
    uses = Counter(draft.heading for draft in drafts)
    taken = {text for text, count in uses.items() if count == 1}
    numbers: Counter[str] = Counter()
    ancestors: list[Draft] = []
    names = []
    for draft in drafts:
        while ancestors and ancestors[-1].level >= draft.level:
            ancestors.pop()
        name = draft.heading
        if uses[name] > 1:
            name = base = f"{ancestors[-1].heading} > {name}" if ancestors else name
            while name in taken:
                numbers[base] += 1
                name = f"{base} ({numbers[base] + 1})"
            taken.add(name)
        names.append(name)
        ancestors.append(draft)
    return names
