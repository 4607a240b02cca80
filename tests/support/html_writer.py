"""Seeded HTML for the converter's tests."""

from html import escape
from random import Random

TOKENS = [
    *"*_~`[]()!<>&\\#-+=|:.$\"' \n",
    *("a", "b1", " ", "**", "__", "~~", "~~~", "```", "1.", "2) ", "- ", "# ", "---", "[a]:", "](", "<b>"),
    *("]:", "&amp;", "<a@b.c>", "<!--", "http://x.test/", "重点", "「", "」", "€", "\t", "    "),
]
ADDRESSES = ["https://x.test/a_(b)", "https://x.test/?a&amp;copy;", "/a*b*", "http://x.test/"]


class Writer(Random):
    """Of HTML that is full of what Markdown could mistake. Hypothesis makes such trees far more slowly."""

    def several(self, make, *arguments, most=3):
        return "".join(make(*arguments) for _ in range(self.randint(1, most)))

    def typed(self):
        return escape(self.several(self.choice, TOKENS, most=5))

    def inline(self, depth=2, is_in_link=False):
        match self.randrange(9 if depth else 6):
            case 0 | 1 | 2 | 3:
                return self.typed() + "<!---->"
            case 4:
                return f"<code>{self.typed()}</code>"
            case 5:
                return self.choice(["<br>", '<img src="a.png" alt="[*">'])
            case 6 if not is_in_link:
                return f'<a href="{self.choice(ADDRESSES)}">{self.several(self.inline, depth - 1, True)}</a>'
        tag = self.choice(["em", "strong", "del", "sub"])
        return f"<{tag}>{self.several(self.inline, depth - 1, is_in_link)}</{tag}>"

    def line(self):
        return self.several(self.inline)

    def block(self, depth=2):
        match self.randrange(9 if depth else 6):
            case 0:
                return self.line()
            case 1:
                return f"<h2>{self.line()}</h2>"
            case 2:
                return f"<pre>{self.typed()}</pre>"
            case 3:
                table = "<table><thead><tr><th>a{}<th>{}</thead><tbody><tr><td>b{}<td>{}</table>"
                return self.choice(["<hr>", table.format(*(self.line() for _ in range(4)))])
            case 4 | 5:
                return f"<p>{self.line()}</p>"
            case 6:
                return f"<blockquote>{self.several(self.block, depth - 1)}</blockquote>"
            case 7:
                return f"<ul>{self.several(self.item, '', depth)}</ul>"
        return f'<ol start="{self.choice([0, 1, 9])}">{self.several(self.item, "n", depth)}</ol>'

    def item(self, opening, depth):
        return f"<li>{opening}{self.several(self.block, depth - 1, most=2)}</li>"
