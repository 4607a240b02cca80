"""How text becomes words. runtime/core/words.js does the same, and one table of cases tests both.

Text is cut into chunks at white space and brackets, which runs at C speed. The slow work of splitting a
chunk is then done once for each distinct one.
"""

import re
from collections.abc import Iterator
from itertools import filterfalse
from unicodedata import normalize

import regex

MAX_WORD_CHARS = 80
# Follows the words that share one position, such as `wifi`, `wi` and `fi`.
STEP = "()"

SEPARATORS = bytes(32 if byte in b'()[]{}";`' else byte for byte in range(256))
# The space in `12 500`, which may be two numbers and so joins as in a compound. Each look-behind is for one
# length of the group before it.
THOUSANDS_SPACE = re.compile(
    r" (?=\d{3}\b)(?:(?<=(?<![\w.,-])\d )|(?<=(?<![\w.,-])\d\d )|(?<=(?<![\w.,-])\d{3} ))", re.ASCII
)

# Scripts that put no spaces between words are searched by characters and pairs of them.
SCRIPTS = r"\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー"
# Thai, Lao, Myanmar and Khmer have letters where the others have syllables, so there it is pairs and triples.
UNSPACED_LETTERS = frozenset(map(chr, [*range(0xE00, 0xF00), *range(0x1000, 0x10A0), *range(0x1780, 0x1800)]))
UNSPACED = rf"(?:(?=[\p{{L}}\p{{M}}\p{{N}}])[{SCRIPTS}])+"
PART = rf"(?![{SCRIPTS}])[\p{{L}}\p{{N}}](?:(?![{SCRIPTS}])[\p{{L}}\p{{M}}\p{{N}}])*"
JOINER = r"[.'-]|_+|(?<=[0-9]),(?=[0-9]{3}(?![0-9])|[0-9]{2},[0-9])"
EMOJI = r"\p{Extended_Pictographic}|\p{Regional_Indicator}{2}"
OPERATOR = r"[-!#$%&*+./:<=>?@\\^|~]{2,}|^[!#$%&*+<=>?@^|~]$"


def _token_pattern(letter: str, number: str, part: str, unspaced: str, emoji: str) -> str:
    dashes = f"(?<![^ ])--?(?=[{letter}])"
    sign = rf"(?:(?<=[{letter}])\+\+|(?<=(?<![{letter}{number}])[{letter}])#)(?![a-zA-Z])"
    return f"({unspaced})|({dashes})?({part}(?:(?:{JOINER}){part})*)({sign})?|({emoji})|({OPERATOR})"


TOKEN = regex.compile(_token_pattern(r"\p{L}", r"\p{N}", PART, UNSPACED, EMOJI))
# The standard library knows no scripts, but is four times as fast.
ASCII_TOKEN = re.compile(_token_pattern("a-zA-Z", "0-9", "[a-zA-Z0-9]+", "(?!)", "(?!)"))
SIMPLE_COMPOUND = re.compile(r"[A-Za-z][a-z]*(?:[._-][A-Za-z][a-z]*)+")
# These end where a flag begins: '--quiet' and -q|--quiet.
BEFORE_FLAG = re.compile("[|,/'‘“«](?=--?[a-zA-Z])")
# What a query may ask for out of a longer run of signs, such as `::<`.
INNER_OPERATOR = re.compile(r"::|[-=]>|&&|\|\||\?[?.]|[!<=>]=")
CLITIC = regex.compile(r"'(?:[sdmSDM]|ll|re|ve|LL|RE|VE)$|'(?=[tT]$)")
# French and Italian join short function words to the next: l'homme, qu'une, dell'anno.
ELISION = re.compile(r"^(?:[cdjlmnst]|[a-z]*qu|(?:de|da|ne|su|a)ll|un)'(?=[aehiouy\xc0-\u0153])", re.I | re.A)
# Between two digits a mark tells one number from another: 1.5 is not 15.
LOOSE_JOINER = re.compile(r"['_]|(?<![0-9])[.-]|[.-](?![0-9])")
PART_BREAK = re.compile(r"['_-]+|(?<![0-9])\.|\.(?![0-9])")
HUMP = regex.compile(
    r"(?=\p{Lu})(?:(?<=\p{Ll})|(?<=[\p{Lu}\p{N}])(?=.\p{Ll}{2}))|(?=[0-9][0-9.]*$)(?<=\p{L}{3}|^[vV])"
)
VERSION_MARK = re.compile(r"^[vV](?=[0-9]+\.[0-9])")
RELEASE = re.compile(r"[0-9]+\.[0-9]+(?=\.)")
THOUSANDS_DOTS = re.compile(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+")
# Arabic joins "and", "so", "by", "like", "for" and "the" to the word. Without the article they are a guess.
ARTICLE = re.compile("^[وف]?(?:[بك]?ال|لل)(?=..)")
PARTICLE = re.compile("^(?:[وف]?[بكل]|[وف])(?=...)")

LETTERS = regex.compile(r"[\p{L}\p{M}]+")
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\u0640]")
EASTERN_DIGITS = {
    zero + digit: str(digit) for zero in (0x660, 0x6F0, 0x966, 0x9E6, 0xE50) for digit in range(10)
}
SAME_LETTERS = str.maketrans("’ʼ‐‑یکىٱ٫٬", "''--يكيا.,") | EASTERN_DIGITS
# Latin, Greek, Cyrillic, Hebrew and Arabic accents, and Hindi's nukta. Other marks belong to the spelling.
ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u093c]")
PLAIN_LETTERS = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}) | str.maketrans(
    "øłđðıςةە", "olddiσهه"
)


def fold(word: str) -> str:
    """A lower-case word without its accents."""
    if word.isascii():
        return word
    return normalize("NFC", ACCENTS.sub("", normalize("NFD", word))).translate(PLAIN_LETTERS)


def is_plain(word: str) -> bool:
    """Whether it can be inflected or misspelt, unlike a number or a symbol."""
    return word.isalpha() or (not word.isascii() and bool(LETTERS.fullmatch(word)))


def separate(text: str) -> bytes:
    """The text with white space between its chunks."""
    return THOUSANDS_SPACE.sub("_", text).encode().translate(SEPARATORS)


def split(chunk: bytes) -> tuple[str, ...]:
    """The lower-case words of a chunk, and its steps."""
    text = chunk.decode()
    bare = text[:-1] if text[-1] in ",.:!?" else text
    if _is_simple(bare):
        return bare.lower(), STEP
    if len(bare) <= MAX_WORD_CHARS and SIMPLE_COMPOUND.fullmatch(bare):
        parts = PART_BREAK.split(bare.lower())
        return *parts, "".join(parts), STEP
    return tuple(_tokens(text))


def _is_simple(word: str) -> bool:
    """Whether it has no pieces, as most words do not."""
    is_word = word.isalpha() and (word.islower() or word.istitle() or word.isupper())
    return word.isascii() and (is_word or word.isdigit()) and len(word) <= MAX_WORD_CHARS


def _tokens(text: str) -> Iterator[str]:
    text = BEFORE_FLAG.sub(" ", text)
    if not text.isascii():
        # Persian's half-space joins words as a hyphen does.
        text = normalize("NFKC", INVISIBLE.sub("", text.replace("\u200c", "-"))).translate(SAME_LETTERS)
    pattern = ASCII_TOKEN if text.isascii() else TOKEN
    for unspaced, dashes, token, sign, emoji, operator in pattern.findall(text):
        if not (dashes or sign) and _is_simple(token):
            yield from (token.lower(), STEP)
        elif token:
            if words := _words(dashes, token, sign):
                yield from (*words, STEP)
        elif unspaced:
            for at, character in enumerate(unspaced):
                end = at + (3 if character in UNSPACED_LETTERS else 2)
                yield from (*dict.fromkeys((unspaced[at : end - 1], unspaced[at:end])), STEP)
        elif len(operator) <= MAX_WORD_CHARS:
            ends_sentence = len(operator) > 2 and operator[-1] in ".:" and operator[-2] != operator[-1]
            inner = [operator[:-1]] * ends_sentence + INNER_OPERATOR.findall(operator)
            yield from dict.fromkeys([emoji or operator, *inner])


def _words(dashes: str, token: str, sign: str) -> list[str]:
    """A compound gives itself, its parts, and the pieces that a query may ask for alone."""
    if len(token) > 50 * MAX_WORD_CHARS:
        return []
    token = VERSION_MARK.sub("", CLITIC.sub("", ELISION.sub("", token)) if "'" in token else token)
    token = token.replace(",", "")
    whole, parts = token, [token]
    if not token.isalnum():
        whole, parts = LOOSE_JOINER.sub("", token), PART_BREAK.split(token)
    words = [whole + sign, dashes + whole + sign]
    if sign:
        words += [parts[-1]] * (len(parts[-1]) > 1) + [sign] * (sign == "++")
    for part in filterfalse(_is_simple, parts):
        words += _pieces(part)
    # A part that comes twice stays twice, by which a phrase knows `end-to-end` from `end`.
    own = [part.lower() for part in (*parts[:-1], parts[-1] + sign) if len(part) <= MAX_WORD_CHARS]
    others = dict.fromkeys(own + [word.lower() for word in words if len(word) <= MAX_WORD_CHARS])
    return own + list(others)[len(set(own)) :]


def _pieces(part: str) -> Iterator[str]:
    if len(part) <= MAX_WORD_CHARS:
        humps = HUMP.split(part)
        if len(humps) > 1:
            yield from [hump for hump in humps if len(hump) > 1 or hump.isdigit()]
        if release := "." in part and RELEASE.match(humps[-1]):
            yield release[0]
    if "." in part and THOUSANDS_DOTS.fullmatch(part):
        yield part.replace(".", "")
    bare = "" if part.isascii() else ACCENTS.sub("", part)
    if prefix := bare and (ARTICLE.match(bare) or PARTICLE.match(bare)):
        yield bare[prefix.end() :]
