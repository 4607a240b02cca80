"""Small operations on a parsed body."""

from itertools import islice

from selectolax.lexbor import LexborNode

from .marks import NOTE

BLOCKS = frozenset(
    "address article aside blockquote br button caption dd details div dl dt fieldset figcaption figure "  # noqa: SIM905
    "footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section summary table td "
    "textarea th ul".split()
)


def text_of(node: LexborNode) -> str:
    """A space goes at block edges only: one between all text nodes would split highlighted code."""
    for block in [each for each in islice(node.traverse(), 1, None) if each.tag in BLOCKS]:
        block.insert_before(" ")
        block.insert_after(" ")
    return NOTE.sub("", node.text()).replace("\u00ad", "")


def replace(node: LexborNode, tag: str, inner_html: str) -> None:
    replacement = node.parser.create_node(tag)
    replacement.inner_html = inner_html
    node.replace_with(replacement)


def footnote_label(node: LexborNode) -> str:
    return "".join(node.text().split()).strip("[]")
