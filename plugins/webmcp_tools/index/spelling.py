"""The site's words by their first and by their last two letters, for runtime/search/repair.js.

One typo leaves one end of a word intact, so two small look-ups reach every word it could have been.
"""

from collections import defaultdict
from collections.abc import Sequence

from .tables import Tables
from .vocabulary import Vocabulary
from .words import is_plain

MIN_CHARS = 3


def add(tables: Tables, vocabulary: Vocabulary, frequencies: Sequence[int]) -> None:
    """Each word is followed by a digit that tells how common it is."""
    commonness = {
        form: min(9, frequency.bit_length())
        for forms, frequency in zip(vocabulary.forms, frequencies, strict=True)
        for form in forms
        if len(form) >= MIN_CHARS and is_plain(form)
    }
    lists = defaultdict(list)
    for form in sorted(commonness):
        entry = f"{form}{commonness[form]}"
        lists[f"{form[:2]}-"].append(entry)
        lists[f"-{form[-2:]}"].append(entry)
    tables.add_hashed("spelling", {key: "".join(entries) for key, entries in lists.items()}, file_bytes=3000)
