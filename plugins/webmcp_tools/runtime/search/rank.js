// Score every document for a query. docs/search.md explains the formula.

import { STOP } from "./terms.js";

/** @import { Query, Word } from "./query.js" */

/** How much of a document's score for a question comes from the documents most like it. */
const NEIGHBOURS_SAY = 0.6;
const LEADER_BONUS = 2;
const TITLE_BONUS = 0.6;
/** What a title's word counts for if it is another inflection of the query's. */
const OTHER_FORM = 0.9;
/** What a corrected word counts for beside those that were found as typed. */
const GUESSED = 0.7;

/**
 * How much a word tells: BM25's inverse document frequency, for each time that the query has it.
 * @param {Word} word
 * @param {number} total
 */
export function importance({ terms, count, corrected }, total) {
  const frequency = Math.min(
    total,
    terms.reduce((sum, term) => sum + term.postings.frequency, 0)
  );
  return (
    frequency &&
    (corrected ? GUESSED : 1) * count * Math.log(1 + (total - frequency + 0.5) / (frequency + 0.5))
  );
}

/**
 * For each document, sums over the words of the query. All but `ofTitle` are shares of the query's
 * importance, so they lie between 0 and 1.
 * @param {Word[]} words
 * @param {number} total
 */
function tally(words, total) {
  const zeros = () => new Float32Array(total);
  const [own, near, held, together, everywhere, inTitle, ofTitle, lastHeld] = Array.from(
    { length: 8 },
    zeros
  );
  /** @type {Float32Array[]} */
  const inPassage = [];
  const all = words.reduce((sum, word) => sum + importance(word, total), 0);
  for (const [at, word] of words.entries()) {
    const share = importance(word, total) / all;
    const formBit = 1 << ((word.corrected ?? word.key.replace(STOP, "")).length % 4);
    for (const { postings } of word.terms) {
      const { docs, weights, titles, passages } = postings;
      for (let row = 0; row < docs.length; row++) {
        const doc = docs[row];
        if (lastHeld[doc] > at) continue;
        near[doc] += share * postings.near[row];
        if (!weights[row]) continue;
        lastHeld[doc] = at + 1;
        own[doc] += share * weights[row];
        held[doc] += share;
        if (titles[row]) {
          inTitle[doc] += share * (titles[row] & formBit ? 1 : OTHER_FORM);
          ofTitle[doc] += 1 / (titles[row] >> 4);
        }
        // The title and the tags are near every passage.
        if (titles[row] || !passages[row]) everywhere[doc] += share;
        for (let bits = titles[row] ? 0 : passages[row], number = 0; bits; bits >>= 1, number++) {
          inPassage[number] ??= zeros();
          inPassage[number][doc] += share * (bits & 1);
          together[doc] = Math.max(together[doc], inPassage[number][doc]);
        }
      }
    }
  }
  // Words count double when they stand in one passage.
  const coverage = held.map((share, doc) => (share + together[doc] + everywhere[doc]) / 2);
  return { own, near, coverage, inTitle, ofTitle };
}

/**
 * A score for each document: 0 for one that is not admitted or holds no word of the query.
 * @param {Query} query
 * @param {number} total
 * @param {(id: number) => boolean} admits
 */
export function score({ words, isQuestion }, total, admits) {
  const { own, near, coverage, inTitle, ofTitle } = tally(words, total);
  const scores = new Float32Array(total);
  let [leader, first, second] = [0, 0, 0];
  for (let doc = 0; doc < total; doc++) {
    if (!coverage[doc] || !admits(doc)) continue;
    // Keywords are all meant. A question has words to spare.
    scores[doc] = isQuestion
      ? own[doc] + NEIGHBOURS_SAY * (near[doc] - own[doc])
      : own[doc] * Math.sqrt(coverage[doc]);
    // A title that holds the whole query wins, the more so the less else it holds.
    if (inTitle[doc])
      scores[doc] += TITLE_BONUS * inTitle[doc] ** 10 * (0.25 + Math.min(1, ofTitle[doc]) ** 2);
    const merit = own[doc] * coverage[doc];
    if (merit > first) [leader, first, second] = [doc, merit, first];
    else if (merit > second) second = merit;
  }
  // When one page clearly has the answer, its neighbours must not vote it down.
  if (isQuestion && first) scores[leader] += LEADER_BONUS * (1 - second / first) * coverage[leader] ** 4;
  return scores;
}

/**
 * The documents that match: their number, and the best `count` of them in order.
 * @param {Float32Array} scores
 * @param {number} count
 */
export function best(scores, count) {
  /** @type {number[]} */
  const matches = [];
  for (let id = 0; id < scores.length; id++) if (scores[id]) matches.push(id);
  // Sorting bare numbers is native and fast, so the slow sort gets only the documents that can place.
  const threshold = new Float32Array(matches.map(id => scores[id])).sort().at(-count) ?? 0;
  const top = matches.filter(id => scores[id] >= threshold).sort((a, b) => scores[b] - scores[a]);
  return { total: matches.length, top: top.slice(0, count) };
}
