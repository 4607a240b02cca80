"""Keep an author's text from being read as Markdown.

The converter can escape every special character or none, and a model has to read the result. So only what
would become markup is escaped: `snake_case` and `2 * 3` stay as they are.
"""

import re

from .marks import BACKSLASH

# Each alternative follows the one character that it is about, which lets the search skip ahead quickly.
LOOKS_LIKE_MARKUP = re.compile(
    r"""[&`\]*_](?:
        (?<=&)(?=lt;[A-Za-z/!?]|amp;\#?\w{1,32};)
      | (?<=`)
      | (?<=\])(?=\()
      | (?<=\*)(?=[^\s<][^<\n]{0,200}?\*)
      | (?<=_)(?<!\w_)(?=[^\s<][^<\n]{0,200}?_\b)
    )(?![^<>]{0,4000}>)  # Not within a tag.
    """,
    re.VERBOSE,
)
CODE = re.compile(r"(<(?:pre|code|tt|kbd|samp)[ >].*?</(?:pre|code|tt|kbd|samp)>)", re.DOTALL)
# TeX that a script typesets in the browser is plain text to Pelican.
TEX = re.compile(r"(\$\$[^<$]+\$\$|\$[^\s<$][^<$&]{0,500}\$|\\\([^<&]{0,500}?\\\)|\\\[[^<&]{0,2000}?\\\])")


def escape_html_text(html: str) -> str:
    """Serialised HTML with a `BACKSLASH` before each character of its prose that needs one."""
    parts = CODE.split(html)
    parts[::2] = map(_escape_prose, parts[::2])
    return "".join(parts)


def _escape_prose(html: str) -> str:
    if not LOOKS_LIKE_MARKUP.search(html):
        return html
    parts = TEX.split(html)
    parts[::2] = (LOOKS_LIKE_MARKUP.sub(BACKSLASH + r"\g<0>", part) for part in parts[::2])
    return "".join(parts)


def escape_text(text: str) -> str:
    """One line of plain text, safe as a heading, a paragraph or the label of a link."""
    text = re.sub(r"[\\`*\[\]]|<(?=[A-Za-z/!?])|&(?=#?\w{1,32};)|\b_|_\b|^[#>+-]|#(?<=\s#)", r"\\\g<0>", text)
    return re.sub(r"^(\d+)(?=[.)] )", r"\1\\", text)
