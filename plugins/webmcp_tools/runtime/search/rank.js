// Score every document for a query. docs/search.md explains the formula.

/** @import { Query, Word } from "./query.js" */

/** A query of this many words is a question, for which a document's neighbours have a say. */
const QUESTION_WORDS = 4;
const NEIGHBOURS_SAY = 0.55;
const TITLE_BONUS = 0.6;

/**
 * How much a word tells: BM25's inverse document frequency, for each time that the query has it.
 * @param {Word} word
 * @param {number} total
 */
export function importance({ terms, count }, total) {
  const frequency = Math.min(
    total,
    terms.reduce((sum, term) => sum + term.postings.frequency, 0)
  );
  return frequency && count * Math.log(1 + (total - frequency + 0.5) / (frequency + 0.5));
}

/**
 * A score for each document: 0 for one that holds no word of the query.
 * @param {Query} query
 * @param {number} total
 */
export function score({ words, length }, total) {
  const isQuestion = length >= QUESTION_WORDS;
  const say = isQuestion ? NEIGHBOURS_SAY : 0;
  const [scores, held, inTitle, ofTitle, lastHeld] = Array.from({ length: 5 }, () => new Float32Array(total));
  let all = 0;
  for (const [at, word] of words.entries()) {
    const worth = importance(word, total);
    all += worth;
    for (const { postings } of word.terms) {
      const { docs, weights, near, titleLengths } = postings;
      for (let row = 0; row < docs.length; row++) {
        const doc = docs[row];
        if (lastHeld[doc] > at) continue;
        scores[doc] += worth * ((1 - say) * weights[row] + say * near[row]);
        if (!weights[row]) continue;
        lastHeld[doc] = at + 1;
        held[doc] += worth;
        if (!titleLengths[row]) continue;
        inTitle[doc] += worth;
        ofTitle[doc] += 1 / titleLengths[row];
      }
    }
  }
  return scores.map((sum, doc) => {
    if (!held[doc]) return 0;
    // Keywords are all meant. A question has words to spare.
    const coverage = isQuestion ? 1 : Math.sqrt(held[doc] / all);
    // A title that holds the whole query wins, the more so the less else it holds.
    const bonus = (inTitle[doc] / all) ** 6 * (0.25 + Math.min(1, ofTitle[doc]) ** 2);
    return sum * coverage + all * TITLE_BONUS * bonus;
  });
}

/**
 * The admitted documents that match: their number, and the best `count` of them in order.
 * @param {Float32Array} scores
 * @param {(id: number) => boolean} admits
 * @param {number} count
 */
export function best(scores, admits, count) {
  /** @type {number[]} */
  const matches = [];
  for (let id = 0; id < scores.length; id++) if (scores[id] && admits(id)) matches.push(id);
  // Sorting bare numbers is native and fast, so the slow sort gets only the documents that can place.
  const threshold = new Float32Array(matches.map(id => scores[id])).sort().at(-count) ?? 0;
  const top = matches.filter(id => scores[id] >= threshold).sort((a, b) => scores[b] - scores[a]);
  return { total: matches.length, top: top.slice(0, count) };
}
