import pytest

from benchmarks.corpora import Page, Source, read_questions, sample_sections, split_sections, write_sources
from benchmarks.sites import BenchSite

MANUAL = """
<nav>Contents</nav>
<section><span id="top"></span><h1>The <code>os</code> module<a class="headerlink">¶</a></h1>
  <p>Before.</p>
  <section><h2>Only a heading</h2>
    <section><h3>Paths</h3><pre>a &lt; b</pre></section>
  </section>
  <p>After.</p>
</section>
<section><p>No heading.</p></section>
"""


@pytest.fixture
def prose(tmp_path):
    sections = (f"<section><h2>Part {number}</h2><p>Text {number}</p></section>" for number in range(30))
    (tmp_path / "manual.html").write_text("".join(sections))
    return tmp_path


def test_a_section_keeps_its_own_markup_and_gives_up_its_subsections():
    module, paths = split_sections(MANUAL)
    assert module.title == "The os module"
    assert module.body.split() == ["<span", 'id="top"></span>', "<p>Before.</p>", "<p>After.</p>"]
    assert paths == Source("Paths", "<pre>a &lt; b</pre>")


def test_a_long_section_is_not_cut():
    body = "<p>word</p>" * 20_000
    assert list(split_sections(f"<section><h1>Long</h1>{body}</section>")) == [Source("Long", body)]


def test_a_larger_sample_contains_the_smaller_one(prose):
    small, large = sample_sections([prose], 5), sample_sections([prose], 20)
    assert (len(small), len(large)) == (5, 20)
    assert small.items() <= large.items()


def test_a_copy_of_a_file_adds_no_sections(prose):
    (prose / "copy.html").write_bytes((prose / "manual.html").read_bytes())
    with pytest.raises(SystemExit, match=r"holds 30 .* 31 are needed"):
        sample_sections([prose, prose], 31)


def test_questions_come_with_their_judgements(tmp_path):
    (tmp_path / "queries.jsonl").write_text('{"id": "1", "text": "why"}\n{"id": "2", "text": "unjudged"}\n')
    (tmp_path / "qrels.tsv").write_text("1\t7\t3\n1\t9\t1\n")
    assert [(each.text, each.gains) for each in read_questions(tmp_path)] == [("why", {"7": 3, "9": 1})]


def test_the_peers_get_the_words_of_the_page_that_pelican_built(tmp_path):
    (content := tmp_path / "content").mkdir()
    write_sources({"7": Source("Vec<T> & co", "<p>One</p><p>t<b>w</b>o</p><script>no</script>")}, content)
    assert BenchSite("a site", content, tmp_path / "work").pages == [Page("7", "Vec<T> & co", "One two")]
