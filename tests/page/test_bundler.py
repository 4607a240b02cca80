"""The bundler changes no string."""

import pytest
import quickjs

from webmcp_tools.publish import bundler

INNOCENT = ["a;}", "VERSION", "/* kept */  // too", "export const x", "</script>"]


@pytest.fixture
def bundle(tmp_path):
    def run(source, **constants):
        (tmp_path / "words.js").write_text(source, encoding="utf-8")
        (tmp_path / "main.js").write_text('import { text } from "./words.js";\nglobalThis.result = text;')
        context = quickjs.Context()
        context.eval(bundler.script(str(tmp_path / "main.js"), **constants))
        return context.get("result")

    return run


@pytest.mark.parametrize("text", INNOCENT)
@pytest.mark.parametrize("quote", "'`")
def test_a_string_in_code_or_in_a_constant_comes_out_as_it_went_in(bundle, quote, text):
    assert bundle(f"export const text = {quote}{text}{quote} + VERSION;", VERSION=text) == text * 2


@pytest.mark.parametrize("template", ["`a\nexport const b`", "`a ${`b  c`}`"])
def test_a_template_that_could_be_misread_stops_the_build(bundle, template):
    with pytest.raises(ValueError, match=r"words\.js:1: keep a template literal on one line"):
        bundle(f"export const text = {template};")
