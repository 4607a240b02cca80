// How text becomes words. index/words.py does the same, and one table of cases tests both.

import { normalize, SCRIPTS } from "../letters.js";

const MAX_WORD_CHARS = 80;
const PART = String.raw`(?![${SCRIPTS}])[\p{L}\p{N}](?:(?![${SCRIPTS}])[\p{L}\p{M}\p{N}])*`;
const SIGN = String.raw`(?:(?<=\p{L})\+\+|(?<=(?<![\p{L}\p{N}])\p{L})#)(?![a-zA-Z])`;
const TOKEN = new RegExp(
  String.raw`((?:(?=[\p{L}\p{M}\p{N}])[${SCRIPTS}])+)|(${PART}(?:(?:[.']|_+)${PART})*)(${SIGN})?`,
  "gu"
);
const CLITIC = /'(?:[sdmSDM]|ll|re|ve|LL|RE|VE)$|'(?=[tT]$)/;
const ELISION = /^(?:[cdjlmnst]|[a-z]*qu|(?:de|da|ne|su|a)ll|un)'(?=[aehiouy\xc0-\u0153])/i;
const HUMP = /(?<=\p{Ll})(?=\p{Lu})|(?<=[\p{Lu}\p{N}])(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=[0-9]+$)/u;

/**
 * @typedef {object} Token A run of text without a space, in lower case.
 * @property {string} whole
 * @property {string[]} parts The parts of a compound, or the overlapping pairs of an unspaced run.
 * @property {string[]} extras Pieces that the index holds, but that a query is not split into.
 * @property {boolean} unspaced
 */

/**
 * @param {string} text
 * @returns {Token[]}
 */
export const tokenize = text =>
  [...normalize(text).matchAll(TOKEN)].map(([, run, token, sign = ""]) => {
    if (run) {
      const singles = [...run];
      const pairs = singles.slice(1).map((single, at) => singles[at] + single);
      return {
        whole: run,
        parts: pairs[0] ? pairs : singles,
        extras: pairs[0] ? singles : [],
        unspaced: true
      };
    }
    const bare = token.replace(ELISION, "").replace(CLITIC, "");
    const parts = bare.split(/[.'_]+/);
    const last = parts[parts.length - 1];
    const extras = [
      ...(sign && [...last][1] ? [last] : []),
      ...(/^[0-9]+\.[0-9]+(?=\.)/.exec(bare) ?? []),
      ...parts.flatMap(part => part.split(HUMP).filter(hump => hump !== part && [...hump][1]))
    ];
    /** @param {string[]} pieces */
    const usable = pieces =>
      pieces.filter(each => ![...each][MAX_WORD_CHARS]).map(each => each.toLowerCase());
    return {
      whole: (bare.replaceAll("'", "") + sign).toLowerCase(),
      parts: parts[1] ? usable([...parts.slice(0, -1), last + sign]) : [],
      extras: usable(extras),
      unspaced: false
    };
  });

/**
 * The words that a query is split into.
 * @param {Token} token
 */
export const queryWords = ({ whole, parts, unspaced }) =>
  unspaced || [...whole][MAX_WORD_CHARS] ? parts : [whole, ...parts];

/**
 * The words that the index holds for a text.
 * @param {string} text
 */
export const indexWords = text => tokenize(text).flatMap(token => [...queryWords(token), ...token.extras]);
