"""What search knows of each language: its stemmer and its stop words."""

from collections.abc import Callable

import Stemmer

Stem = Callable[[list[str]], list[str]]

# Only words that carry no topic, folded as words.py folds them. The usual lists are too eager for
# technical writing: they hold "c", "go", "system" and "us".
STOP_WORDS = {
    "en": "a about after also am an and any anyone anything are as at be because been before being between "
    "both but by can cant could did didnt do does doesnt doing done dont during each for from had has have "
    "having he her here him his how i if in into is isnt it its just may me might more most must my no nor "
    "not of on only or other our she should so some such than that the their them then there these they "
    "this those through to too upon very was we were what when where whether which who whom whose why will "
    "with would you your",
    "de": "aber als am an auch auf aus bei das dass dem den der des die ein eine einem einen einer er es fur "
    "hat ich im in ist kann man mit nach nicht oder sich sie sind uber um und von warum was welche wenn wer "
    "werden wie wir wird wo zu zum zur",
    "es": "a al como con cual cuando de del donde el en es esta este la las lo los me mi no o para pero por "
    "que quien se si sobre son su sus un una y",
    "fr": "a au aux avec ce ces cette comment d dans de des du elle en est et il j je l la le les n ne on ou "
    "par pas pour pourquoi qu que quel quelle qui quoi s sa se ses sont sur un une vous",
    "it": "a al alla che chi come con cosa da dei del della di dove e gli i il in l la le lo nel non o per "
    "perche quale si sono su un una",
    "nl": "aan als bij dat de een en er het hoe ik in is je met naar niet of om op over te van voor waar "
    "waarom wat welke wie zijn",
    "pt": "a ao as com como da das de do dos e em na nao no o onde os ou para por qual que quem se sobre "
    "um uma",
    "ru": "а в где для же за и из или как какои к ли на не но о об от по почему с то у что это я",
}
ALIASES = {"nb": "no", "nn": "no"}


def base_language(lang: str) -> str:
    """`pt` for `pt-BR`."""
    code = lang.lower().replace("_", "-").partition("-")[0]
    return ALIASES.get(code, code)


def stemmer(language: str) -> Stem | None:
    try:
        stem: Stem = Stemmer.Stemmer(language, 0).stemWords  # No cache: each word comes once.
    except (KeyError, UnicodeError):
        return None
    return stem
