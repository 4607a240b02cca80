"""The results as Markdown and as JSON."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from .engines import OURS
from .results import Result, Row, best_pagefind

SHORT_NOTE = "† Over a fifth of the results asked for were missing, so no target is held against this figure."


def engine_names(results: Sequence[Result]) -> list[str]:
    return list(dict.fromkeys([OURS.name, *(name for result in results for name in result.figures)]))


def describe_target(row: Row) -> str:
    if not (target := row.target):
        return ""
    limit = f"{target.limit:g} of Pagefind's" if target.of_pagefind else row.form.format(target.limit)
    return f"{target.comparison} {limit}"


def verdict(result: Result) -> str:
    target, figures = result.row.target, result.figures
    if result.skipped or not target:
        return result.skipped or ""
    if (met := target.is_met(figures)) is None:
        return "no Pagefind figure" if OURS.name in figures else "not measured"
    word = "met" if met else "**missed**"
    if target.of_pagefind:
        return f"{word}: {target.compared_value(figures):.2f} of {best_pagefind(figures)}"
    return word


def cell(result: Result, engine: str) -> str:
    if not (figure := result.figures.get(engine)):
        return ""
    return result.row.form.format(figure.value) + (" †" if figure.short else "")


def as_markdown(results: Sequence[Result], environment: Mapping[str, str]) -> str:
    engines = engine_names(results)
    table = [["Measure", "Target", "Result", *engines], ["---"] * 3 + ["--:"] * len(engines)]
    for result in results:
        cells = [cell(result, engine) for engine in engines]
        table.append([result.row.label, describe_target(result.row), verdict(result), *cells])
    parts = ["\n".join(f"| {' | '.join(line)} |" for line in table)]
    if any(figure.short for result in results for figure in result.figures.values()):
        parts.append(SHORT_NOTE)
    parts.append("\n".join(f"- {name}: {value}" for name, value in environment.items()))
    return "\n\n".join(parts) + "\n"


def as_json(results: Sequence[Result], environment: Mapping[str, str]) -> str:
    rows = [
        {**asdict(result), "met": result.row.target and result.row.target.is_met(result.figures)}
        for result in results
    ]
    return json.dumps({"environment": environment, "results": rows}, ensure_ascii=False) + "\n"
