"""A table tool searches, filters and sorts the site's own rows."""

import pytest

from support.sites import WITHOUT_DEFAULT_TOOLS, article

ROWS = [
    {
        "Id": 0,
        "Talk": "Café AI",
        "Town": "Gießen",
        "Held on": "2022-06-30",
        "Seats": "80",
        "Tags": ["c++", "web"],
    },
    {
        "Id": 1,
        "Talk": "Maintain 静态网站",
        "Town": "Turku",
        "Held on": "2022-12-31 18:00",
        "Seats": 9,
        "Free": True,
    },
    {
        "Id": 2,
        "Talk": "WebMCP",
        "Town": "TURKU",
        "Held on": "2023",
        "Seats": "",
        "Tags": ["web"],
        "Free": False,
    },
    {"Id": 3, "Talk": "<b>Nulls</b>", "Town": None, "Seats": 80.0, "constructor": "Ada", "__proto__": "x"},
    {"Id": 4, "Talk": "Nothing", "Held on": "2021-01-01", "Seats": 0, "Tags": "x, y"},
]
TALKS = {
    "kind": "table",
    "description": "Talks.",
    "rows": ROWS,
    "filters": ["Town", "Tags", "Free", "Id", "constructor"],
    "ranges": ["Held on", "Seats"],
}
MANY = {"kind": "table", "description": "Numbers.", "rows": [{"n": n} for n in range(60)]}


@pytest.fixture(scope="module")
def host(deploy):
    tools = {**WITHOUT_DEFAULT_TOOLS, "talks": TALKS, "many": MANY}
    return deploy({"otter.md": article("Otter")}, WEBMCP_TOOLS=tools)


@pytest.fixture(scope="module")
def tab(agent, host):
    return agent.visit(host.url)


@pytest.mark.parametrize(
    ("given", "ids"),
    [
        ({"query": " ", "town": "", "min_seats": None}, [0, 1, 2, 3, 4]),
        ({"query": "CAFE giessen"}, [0]),
        ({"query": "web"}, [0, 2]),
        ({"query": "web turku"}, [2]),
        ({"query": "ai"}, [0]),
        ({"query": "c++"}, [0]),
        ({"query": "网站"}, [1]),
        ({"query": "null"}, [3]),
        ({"query": "seats"}, []),
        ({"query": "*"}, []),
        ({"town": " turku"}, [1, 2]),
        ({"town": "GIESSEN", "tags": "Web"}, [0]),
        ({"town": "Turku", "tags": "c++"}, []),
        ({"free": False}, [2]),
        ({"free": "true"}, [1]),
        ({"id": 0}, [0]),
        ({"constructor": "ada"}, [3]),
        ({"min_seats": "9", "max_seats": 80}, [0, 1, 3]),
        ({"max_seats": 0}, [4]),
        ({"min_held_on": 2022, "max_held_on": 2022}, [0, 1]),
        ({"min_held_on": "2022-12-31", "max_held_on": "2022-12"}, [1]),
        ({"max_held_on": "2022-12-31"}, [0, 1, 4]),
        ({"min_held_on": "2023-05"}, [2]),
        ({"sort": "seats"}, [4, 1, 0, 3, 2]),
        ({"sort": "-seats"}, [0, 3, 1, 4, 2]),
        ({"sort": "-Held on"}, [2, 1, 0, 4, 3]),
    ],
)
def test_rows_are_picked_and_ordered(tab, given, ids):
    reply = tab.call("talks", **given)
    assert reply == {"total": len(ids), "results": [ROWS[id_] for id_ in ids], "next_offset": None}


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"town": "Truku"}, 'Unknown town "Truku". The nearest are: Turku, Gießen.'),
        ({"min_held_on": "2023-02-30"}, '"min_held_on" must be a real date'),
        ({"min_seats": "1,200"}, '"min_seats" must be a number'),
        ({"min_seats": 2, "max_seats": 1}, '"min_seats" must not be above "max_seats"'),
        ({"tags": "x"}, 'The nearest are: "x, y", '),
        ({"sort": "town"}, 'one of "held_on", "-held_on", "seats", "-seats"'),
    ],
)
def test_a_wrong_value_is_an_error_that_says_what_is_right(tab, given, message):
    assert message in tab.call("talks", **given)["error"]


@pytest.mark.parametrize(
    ("given", "numbers", "next_offset"),
    [
        ({}, range(10), 10),
        ({"limit": 99}, range(50), 50),
        ({"offset": 50}, range(50, 60), None),
        ({"offset": 99}, [], None),
    ],
)
def test_rows_come_in_pages(tab, given, numbers, next_offset):
    results = [{"n": n} for n in numbers]
    assert tab.call("many", **given) == {"total": 60, "results": results, "next_offset": next_offset}


def test_the_rows_load_once_on_the_first_call(agent, host):
    def downloads():
        return sum(b"WebMCP" in hit.body and b"Nulls" in hit.body for hit in host.log)

    host.reset()
    agent.visit(host.url)
    assert downloads() == 0
    assert [agent.call("talks")["total"] for _ in range(2)] == [5, 5]
    assert downloads() == 1
