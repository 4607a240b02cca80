from benchmarks.report import as_markdown, verdict
from benchmarks.results import Figure, Result, Row, Target

BYTES = Row("Bytes", "{:.0f} kB", Target("at most", 0.25, of_pagefind=True))
FILES = Row("Files", "{:,.0f}", Target("under", 9000))


def test_a_cost_is_held_against_the_cheapest_pagefind():
    figures = {"Ours": Figure(30), "Pagefind": Figure(200), "Pagefind lean": Figure(100), "lunr": Figure(1)}
    assert verdict(Result(BYTES, figures)) == "**missed**: 0.30 of Pagefind lean"


def test_a_pagefind_that_finds_too_little_is_passed_over():
    figures = {"Ours": Figure(30), "Pagefind": Figure(50, short=True), "Pagefind tuned": Figure(120)}
    assert verdict(Result(BYTES, figures)) == "met: 0.25 of Pagefind tuned"


def test_we_cannot_meet_a_cost_by_finding_too_little():
    assert "missed" in verdict(Result(BYTES, {"Ours": Figure(1, short=True), "Pagefind": Figure(100)}))


def test_a_share_of_pagefind_has_no_verdict_without_pagefind():
    assert verdict(Result(BYTES, {"Ours": Figure(1)})) == "no Pagefind figure"


def test_the_table_shows_measured_and_skipped_rows_with_their_targets():
    results = [Result(FILES, {"Ours": Figure(9000)}), Result(BYTES, skipped="skipped: needs --prose")]
    assert as_markdown(results, {"Chromium": "1"}).splitlines()[2:] == [
        "| Files | under 9,000 | **missed** | 9,000 |",
        "| Bytes | at most 0.25 of Pagefind's | skipped: needs --prose |  |",
        "",
        "- Chromium: 1",
    ]
