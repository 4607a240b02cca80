"""The site's words by their first and by their last two letters, for runtime/core/search/repair.js.

One typo leaves one end of a word intact, so two small look-ups reach every word it could have been.
"""

from collections import defaultdict
from collections.abc import Sequence

from ..analysis.words import UNSPACED_LETTERS, is_plain
from .tables import Tables
from .vocabulary import Vocabulary

WITHOUT_DIGITS = str.maketrans("", "", "0123456789")


def _is_spellable(form: str) -> bool:
    """`oauth2` can be misspelt. A date, a hash or a compound is left out, to keep the files small."""
    letters = form if form.isalpha() else form.translate(WITHOUT_DIGITS)
    is_word = len(letters) >= 3 and is_plain(letters) and form[0] not in UNSPACED_LETTERS
    return is_word and len(form) - len(letters) <= 3


def add(tables: Tables, vocabulary: Vocabulary, frequencies: Sequence[int]) -> None:
    """Each word is followed by a colon and a digit that tells how common it is."""
    commonness = {
        form: (frequency.bit_length() + 1) // 2
        for forms, frequency in zip(vocabulary.forms, frequencies, strict=True)
        for form in forms
        if _is_spellable(form)
    }
    lists = defaultdict(list)
    for form in sorted(commonness):
        entry = f"{form}:{commonness[form]}"
        lists[f"{form[:2]}-"].append(entry)
        lists[f"-{form[-2:]}"].append(entry)
    tables.add_hashed("spelling", {key: "".join(entries) for key, entries in lists.items()}, 3000, stamps=32)
