// Letters as every search compares them. index/words.py does the same.

/** Scripts that put no spaces between words, for use inside a character class. */
export const SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー`;

// biome-ignore lint/suspicious/noMisleadingCharacterClass: each of these is removed on its own
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff]/g;
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670]/g;
const PLAIN_LETTERS = "ss ae oe o l d d th i σ".split(" ");

/** @param {string} text */
export const normalize = text =>
  text
    .replace(INVISIBLE, "")
    .replace(/[\u2019\u02bc]/g, "'")
    .normalize("NFKC");

/**
 * Lower-case text without its accents.
 * @param {string} text
 */
export const fold = text =>
  text
    .normalize("NFD")
    .replace(ACCENTS, "")
    .normalize()
    .replace(/[ßæœøłđðþıς]/g, letter => PLAIN_LETTERS["ßæœøłđðþıς".indexOf(letter)]);
