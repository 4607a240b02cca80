"""A floor for ranking, on the example site. The questions and their answers are model-labelled."""

from statistics import mean

import pytest

from support.javascript import Engine

# A question, an agent's query for it, the start of the post's slug, and the words that answer.
QUESTIONS = [
    (
        "Why not check for a duplicate before inserting?",
        "idempotent unique constraint",
        "ai-agents",
        "leaves a gap",
    ),
    ("Can I pass a function to an Astro island?", "island props function", "astro-comp", "functions do not"),
    ("How do I weight titles in BM25?", "BM25F title weight", "bm25", "before the curve"),
    ("How can I try a security policy without breaking pages?", "CSP report only", "csp", "keeps working"),
    ("Should I hide the overflow on the body?", "overflow-x hidden body", "css-grid", "still too wide"),
    ("How do I keep .npmrc out of an image?", "npmrc dockerignore", "docker-layers", "cannot bring them in"),
    (
        "Signals never reach a program that I cannot change",
        "docker init signals",
        "docker-stop",
        "run --init",
    ),
    ("Does git log -S look at merge commits?", "pickaxe merge commits", "git-pickaxe", "add -m"),
    ("How do I find startup noise from an MCP server?", "stdio startup noise", "mcp-stdio", "/dev/null"),
    ("Is a search with no matches an error?", "isError no matches", "mcp-tool", "leave isError off"),
    ("Which responses need no-store?", "no-store sensitive", "no-cache", "too sensitive"),
    (
        "Why did my draft from Hugo get published?",
        "draft true Hugo",
        "pelican-metadata",
        "one more custom key",
    ),
    ("Can categories collide on one slug too?", "category slug collision", "pelican-tags", "CATEGORY_REGEX"),
    (
        "What is wrong with datetime.now() as a default?",
        "default datetime.now",
        "python-default",
        "was defined",
    ),
    ("How do I test that tools are there at load?", "test tools load delay", "register", "few hundred"),
    ("Which actions should a person approve?", "approve actions", "tool-results", "send, spend or delete"),
    ("Why not use Alpine for Python?", "Alpine wheels", "build-a-small", "manylinux"),
    ("When should the dollar amounts be rounded?", "multiplier rounding", "compare", "only the final"),
    ("Where does the nginx configuration file go?", "nginx conf.d", "deploy", "/etc/nginx/conf.d"),
    (
        "How do I avoid tuning on my test queries?",
        "reserved queries tune",
        "measure",
        "Set a part of them aside",
    ),
    ("What if two tools could take the same request?", "overlapping tools merge", "write-tool", "Merge them"),
    ("Why won't the browser import my .mjs file?", "mjs extension import", "write-your", "refuse to import"),
]
UNANSWERED = [
    "Kubernetes ingress certificate",
    "SQLite replication backup",
    "git rebase signing",
    "nginx rate limit",
]


@pytest.fixture(scope="module")
def engine(example_output):
    engine = Engine([])
    engine.load = lambda path, fresh: (example_output / path).read_bytes()
    return engine


@pytest.mark.parametrize("column", [0, 1], ids=["questions", "queries"])
def test_the_first_result_is_the_right_post_and_shows_the_answer(engine, column):
    def is_answered(row):
        first = engine.search(row[column])["results"][0]
        return f"/{row[2]}" in first["url"] and row[3] in first["passage"]

    assert mean(map(is_answered, QUESTIONS)) >= 0.85, [row for row in QUESTIONS if not is_answered(row)]


def test_weak_tells_what_the_site_lacks_from_what_it_has(engine):
    assert all("weak" in engine.search(query) for query in UNANSWERED)
    assert mean("weak" in engine.search(row[1]) for row in QUESTIONS) <= 0.15
