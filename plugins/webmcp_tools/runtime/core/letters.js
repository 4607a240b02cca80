// Letters as every search compares them. analysis/words.py does the same.

/** Scripts that put no spaces between words, for use inside a character class. */
export const SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー`;

// biome-ignore lint/suspicious/noMisleadingCharacterClass: each of these is removed on its own
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f\ufeff\u0640]/g;
export const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u093c]/g;
const PLAIN_LETTERS = "ss ae oe o l d d th i σ ه ه".split(" ");
export const NOT_ASCII = /[^\0-~]/;

/** @param {string} text */
export const normalize = text =>
  text
    .replace(INVISIBLE, "")
    .normalize("NFKC")
    .replace(/[’ʼ‐‑یکىٱ٫٬]/g, letter => "''--يكيا.,"["’ʼ‐‑یکىٱ٫٬".indexOf(letter)])
    .replace(/[\u0660-\u0669\u06f0-\u06f9\u0e50-\u0e59]/g, digit => String(digit.charCodeAt(0) % 16))
    .replace(/[\u0966-\u096f\u09e6-\u09ef]/g, digit => String((digit.charCodeAt(0) % 16) - 6));

/**
 * Lower-case text without its accents.
 * @param {string} text
 */
export const fold = text =>
  !NOT_ASCII.test(text)
    ? text
    : text
        .normalize("NFD")
        .replace(ACCENTS, "")
        .normalize()
        .replace(/[ßæœøłđðþıςةە]/g, letter => PLAIN_LETTERS["ßæœøłđðþıςةە".indexOf(letter)]);
