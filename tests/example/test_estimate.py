"""estimate_fractional_cto_cost, as an agent calls it."""

import pytest

from support.sites import ROOT

TOOL = "estimate_fractional_cto_cost"


@pytest.fixture(scope="module")
def tab(agent, example):
    return agent.visit(example.url)


def estimate(tab, **parameters):
    return tab.text_reply(TOOL, **{"revenue_band": "under-50m", **parameters})


@pytest.mark.parametrize(
    ("band", "loaded"),
    [
        ("under-50m", "$179,408 to $227,594"),
        ("50m-to-250m", "$227,594 to $286,838"),
        ("250m-or-more", "$286,838 to $386,613"),
    ],
)
def test_each_band_has_its_full_time_range_and_nothing_unasked(tab, band, loaded):
    reply = estimate(tab, revenue_band=band)
    assert loaded in reply
    assert "a week" not in reply
    assert "a month" not in reply


@pytest.mark.parametrize(
    ("time", "line"),
    [
        ({"days_per_week": 1}, "At 1 day a week: $35,882 to $45,519"),
        ({"days_per_week": 2.5}, "At 2.5 days a week: $89,704 to $113,797"),
        ({"days_per_week": 7}, "At 7 days a week: $251,172 to $318,631"),
        ({"days_per_week": 0}, "At 0 days a week: $0 to $0"),
        ({"hours_per_week": "10"}, "At 10 hours a week: $44,852 to $56,898"),
        ({"hours_per_week": 2, "days_per_week": 2}, "At 2 hours a week: $8,970 to $11,380"),
        ({"hours_per_week": 0, "days_per_week": 2}, "At 0 hours a week: $0 to $0"),
        ({"hours_per_week": None, "days_per_week": 1}, "At 1 day a week"),
    ],
)
def test_time_scales_the_unrounded_range_and_hours_win(tab, time, line):
    assert line in estimate(tab, **time)


@pytest.mark.parametrize(
    ("rate", "difference"),
    [
        (10_000, "$59,408 to $107,594"),
        (20_000, "-$60,592 to -$12,406"),
        (0, "$179,408 to $227,594"),
        (14_950.71, "$0 to $48,185"),
    ],
)
def test_a_quote_is_compared_with_full_time_at_both_ends(tab, rate, difference):
    assert f"less the quote: {difference}" in estimate(tab, quoted_monthly_rate=rate, days_per_week=1)


def test_the_reply_gives_its_sources_and_its_limits(tab):
    reply = estimate(tab)
    for phrase in ("BLS", "May 2025", "March 2026", "assumption", "neither this site's price nor a quote"):
        assert phrase in reply


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("revenue_band", "huge"),
        ("revenue_band", None),
        ("days_per_week", 8),
        ("hours_per_week", 169),
        ("quoted_monthly_rate", -1),
        ("quoted_monthly_rate", 1e308),
        ("currency", "EUR"),
    ],
)
def test_bad_input_is_an_error_that_names_the_parameter(tab, name, value):
    reply = tab.call(TOOL, **{"revenue_band": "under-50m", name: value})
    assert reply["isError"]
    assert name in reply["content"][0]["text"]


def test_the_pages_repeat_none_of_the_modules_figures():
    files = [
        *ROOT.glob("content/pages/*"),
        *ROOT.glob("content/templates/*"),
        ROOT / "content/js/calculator.js",
    ]
    sources = "".join(file.read_text(encoding="utf-8") for file in files)
    assert [figure for figure in ("138", "87.69", "179,408", "March 2026") if figure in sources] == []
