// From the text of a query to the words that count.

import { fold } from "../letters.js";
import { STOP } from "./terms.js";
import { queryWords, tokenize } from "./words.js";

/**
 * @import { Term } from "./terms.js"
 * @import { Token } from "./words.js"
 *
 * @typedef {object} Word
 * @property {string} typed
 * @property {string} key What the index files it under.
 * @property {number} count How often the query has it.
 * @property {boolean} optional A compound as a whole: it helps, but its parts decide what is missing.
 * @property {Term[]} terms
 * @property {string} [corrected]
 *
 * @typedef {object} Query
 * @property {Word[]} words
 * @property {{ token: Token, words: Word[] }[]} groups
 * @property {boolean} isQuestion Whether it is long enough to have words to spare.
 */

/** Each word may cost a download. */
const MAX_WORDS = 150;
const QUESTION_WORDS = 4;

/**
 * The parts of a version or a decimal mean nothing alone: "1.75.0" may find "1.75", but never "75".
 * @param {Token} token
 */
const askedWords = token =>
  /^\d+\.[\d.]+$/.test(token.whole) ? [token.whole, ...token.extras] : queryWords(token);

/**
 * @param {string} text
 * @param {string[]} stopLists The main language's, and then the others'.
 * @returns {Query}
 */
export function parseQuery(text, stopLists) {
  const tokens = tokenize(text);
  const all = tokens.flatMap(queryWords).map(fold);
  const [main, ...others] = stopLists.map(list => new Set(list.split(" ")));
  // One language's stop word is another's topic, so it takes two to tell that the query is in that language.
  const lists = [
    main,
    ...others.filter(list => new Set(all.filter(w => list.has(w) && !main.has(w))).size > 1)
  ];
  /** @param {string} word */
  const isStop = word => lists.some(list => list.has(word));
  const topics = tokens.map(token =>
    isStop(fold(token.whole)) ? [] : askedWords(token).filter(typed => !isStop(fold(typed)))
  );
  const onlyStops = !topics.flat().length;

  /** @type {Map<string, Word>} */
  const words = new Map();
  const groups = tokens.map((token, at) => {
    const counted = onlyStops ? askedWords(token) : topics[at];
    const own = counted.flatMap(typed => {
      const key = (main.has(fold(typed)) ? STOP : "") + fold(typed);
      const optional = typed === token.whole && counted.length > 1;
      const word = words.get(key) ?? { typed, key, count: 0, optional, terms: [] };
      if (!word.count && words.size >= MAX_WORDS) return [];
      word.count++;
      words.set(key, word);
      return optional ? [] : [word];
    });
    return { token, words: own };
  });
  const lengths = groups.map(({ token, words }) =>
    token.unspaced ? words.length / 2 : Math.sign(words.length)
  );
  return {
    words: [...words.values()],
    groups,
    isQuestion: lengths.reduce((a, b) => a + b, 0) >= QUESTION_WORDS
  };
}
