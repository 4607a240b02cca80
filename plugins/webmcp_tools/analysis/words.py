"""How text becomes words. runtime/search/words.js does the same, and one table of cases tests both."""

import re
from operator import add
from unicodedata import normalize

import regex

MAX_WORD_CHARS = 80

# Scripts that put no spaces between words are searched by pairs of characters.
SCRIPTS = r"\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー"
UNSPACED = rf"(?:(?=[\p{{L}}\p{{M}}\p{{N}}])[{SCRIPTS}])+"
PART = rf"(?![{SCRIPTS}])[\p{{L}}\p{{N}}](?:(?![{SCRIPTS}])[\p{{L}}\p{{M}}\p{{N}}])*"
SIGN = r"(?:(?<=\p{L})\+\+|(?<=(?<![\p{L}\p{N}])\p{L})#)(?![a-zA-Z])"
TOKEN = regex.compile(rf"({UNSPACED})|({PART}(?:(?:[.']|_+){PART})*)({SIGN})?")
LETTERS = regex.compile(r"[\p{L}\p{M}]+")
JOINERS = re.compile(r"[.'_]+")
CLITIC = regex.compile(r"'(?:[sdmSDM]|ll|re|ve|LL|RE|VE)$|'(?=[tT]$)")
# French and Italian join short function words to the next: l'homme, qu'une, dell'anno.
ELISION = re.compile(r"^(?:[cdjlmnst]|[a-z]*qu|(?:de|da|ne|su|a)ll|un)'(?=[aehiouy\xc0-\u0153])", re.I | re.A)
HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\p{N}])(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=[0-9]+$)")
RELEASE = re.compile(r"[0-9]+\.[0-9]+(?=\.)")
INVISIBLE = regex.compile("[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]")
APOSTROPHES = regex.compile("[\u2019\u02bc]")
# Latin, Greek, Cyrillic, Hebrew and Arabic accents. In other scripts a mark is part of the spelling.
ACCENTS = regex.compile("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670]")
PLAIN_LETTERS = str.maketrans({"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}) | str.maketrans(
    "øłđðıς", "olddiσ"
)


def fold(word: str) -> str:
    """A lower-case word without its accents."""
    if word.isascii():
        return word
    return normalize("NFC", ACCENTS.sub("", normalize("NFD", word))).translate(PLAIN_LETTERS)


def is_plain(word: str) -> bool:
    """Whether it can be inflected or misspelt, unlike a number or a compound."""
    return word.isalpha() or (not word.isascii() and bool(LETTERS.fullmatch(word)))


def split(text: str, *, for_index: bool) -> list[str]:
    """The lower-case words of a text. A compound gives itself and its parts.

    The index also gets the pieces that a query may ask for alone, such as the humps of a camel-case name.
    A query is never split by case, since case must not change what it finds.
    """
    if not text.isascii():
        text = normalize("NFKC", APOSTROPHES.sub("'", INVISIBLE.sub("", text)))
    words: list[str] = []
    for unspaced, token, sign in TOKEN.findall(text):
        if unspaced:
            words += map(add, unspaced, unspaced[1:])
            if for_index or len(unspaced) == 1:
                words += unspaced
        else:
            bare = CLITIC.sub("", ELISION.sub("", token)) if "'" in token else token
            pieces = _pieces(bare, sign, for_index)
            words += (piece.lower() for piece in pieces if len(piece) <= MAX_WORD_CHARS)
    return words


def _pieces(token: str, sign: str, for_index: bool) -> list[str]:
    parts = JOINERS.split(token)
    pieces = [token.replace("'", "") + sign]
    if len(parts) > 1:
        pieces += [*parts[:-1], parts[-1] + sign]
    if for_index:
        if sign and len(parts[-1]) > 1:
            pieces.append(parts[-1])
        if release := RELEASE.match(token):
            pieces.append(release[0])
        for part in parts:
            is_flat = part.isdigit() or (part.isalpha() and part.islower())
            if not is_flat and len(humps := HUMP.split(part)) > 1:
                pieces += (hump for hump in humps if len(hump) > 1)
    return pieces
