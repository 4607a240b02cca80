"""GitHub's tables, which have one header row and no cell that spans."""

from dataclasses import dataclass

from selectolax.lexbor import LexborNode

# A cell of a Markdown table is one line, which would flatten these.
BLOCKS_IN_CELLS = ":is(pre, h1, h2, h3, h4, h5, h6, td > table, td > * > table)"
MAX_SPANNED_COLUMNS = 100


@dataclass(frozen=True)
class Cell:
    text: str
    markdown: str
    node: LexborNode

    def span(self, attribute: str) -> int:
        value = self.node.attrs.sget(attribute).strip()
        return max(1, int(value)) if value.isdecimal() and len(value) < 6 else 1


def is_for_layout(table: LexborNode) -> bool:
    """Docutils lays out a footnote in this way, and old sites whole pages."""
    is_footnote = not {"footnote", "citation"}.isdisjoint(table.attrs.sget("class").split())
    is_declared = table.attrs.get("role") in ("presentation", "none")
    return is_footnote or is_declared or any(part.css_first(BLOCKS_IN_CELLS) for part in table.iter())


def rows_of(table: LexborNode) -> list[list[LexborNode]]:
    groups = sorted(table.iter(), key=lambda group: (group.tag != "thead", group.tag == "tfoot"))
    rows = (row for group in groups for row in group.iter() if row.tag == "tr")
    return [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in rows]


def table_to_markdown(rows: list[list[Cell]]) -> str:
    grid = _grid(rows)
    width = max(map(len, grid))
    first = rows[0]
    group = first[0].node.parent and first[0].node.parent.parent
    has_header = (group and group.tag == "thead") or all(c.node.tag == "th" or not c.markdown for c in first)
    header = grid.pop(0) if has_header else []
    lines = [header + [""] * (width - len(header)), ["---"] * width, *grid]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _grid(rows: list[list[Cell]]) -> list[list[str]]:
    """Empty cells fill what a cell spans, so that the others stay in their columns."""
    grid = []
    taken_until: dict[int, int] = {}  # By column, the first row in which it is free again.
    for number, row in enumerate(rows):
        line: list[str] = []
        for cell in row:
            while taken_until.get(len(line), 0) > number:
                line.append("")
            columns = range(len(line), min(len(line) + cell.span("colspan"), MAX_SPANNED_COLUMNS))
            taken_until |= dict.fromkeys(columns, number + cell.span("rowspan"))
            line += [cell.markdown.replace("|", r"\|"), *[""] * (len(columns) - 1)]
        grid.append(line)
    return grid
