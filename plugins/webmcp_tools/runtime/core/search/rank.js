// Score every document for a query. docs/search.md explains the formula.

import { STOP } from "./terms.js";

/**
 * @import { Query, Word } from "./query.js"
 * @typedef {{ doc: number, score: number }} Match
 */

/** How much of a document's score for a question comes from the documents most like it. */
const NEIGHBOURS_SHARE = 0.6;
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

/** What one document has of a query. All sums but `ofTitle` are shares of its importance, from 0 to 1. */
class Tally {
  own = 0;
  near = 0;
  held = 0;
  /** In the title or the tags, which are near every passage. */
  everywhere = 0;
  /** In the passage that holds the most. */
  together = 0;
  inTitle = 0;
  /** How much of the title the query covers. */
  ofTitle = 0;
  score = 0;
  /** @type {Word | undefined} */
  lastWord;
  /** Most documents are one passage, and need no array. */
  inFirst = 0;
  /** @type {number[] | undefined} */
  inLater;

  /** @param {number} doc */
  constructor(doc) {
    this.doc = doc;
  }

  /**
   * @param {number} share
   * @param {number} bits A bit for each passage that holds the word.
   */
  addToPassages(share, bits) {
    this.inFirst += share * (bits & 1);
    this.together = Math.max(this.together, this.inFirst);
    for (let at = 0; bits >> (at + 1); at++) {
      this.inLater ??= [];
      this.inLater[at] = (this.inLater[at] ?? 0) + share * ((bits >> (at + 1)) & 1);
      this.together = Math.max(this.together, this.inLater[at]);
    }
  }
}

/**
 * A tally for each admitted document that holds a word of the query.
 * @param {Query} query
 * @param {number} total
 * @param {(id: number) => boolean} admits
 */
function tallies({ words, isQuestion }, total, admits) {
  /** @type {Tally[]} */
  const found = [];
  const places = new Uint32Array(total);
  const all = words.reduce((sum, word) => sum + importance(word, total), 0);
  for (const word of words) {
    const share = importance(word, total) / all;
    const formBit = 1 << ((word.corrected ?? word.key.replace(STOP, "")).length % 4);
    for (const { postings } of word.terms) {
      const { docs, weights, near, titles, passages } = postings;
      for (let row = 0; row < docs.length; row++) {
        if (!weights[row] && !isQuestion) continue;
        places[docs[row]] ||= found.push(new Tally(docs[row]));
        const tally = found[places[docs[row]] - 1];
        if (tally.lastWord === word) continue;
        tally.near += share * near[row];
        if (!weights[row]) continue;
        tally.lastWord = word;
        tally.own += share * weights[row];
        tally.held += share;
        if (titles[row] || !passages[row]) tally.everywhere += share;
        else tally.addToPassages(share, passages[row]);
        if (!titles[row]) continue;
        tally.inTitle += share * (titles[row] & formBit ? 1 : OTHER_FORM);
        tally.ofTitle += 1 / (titles[row] >> 4);
      }
    }
  }
  return found.filter(tally => tally.held && admits(tally.doc));
}

/**
 * The admitted documents that hold a word of the query, with their scores, in no order.
 * @param {Query} query
 * @param {number} total
 * @param {(id: number) => boolean} admits
 * @returns {Match[]}
 */
export function score(query, total, admits) {
  const { isQuestion } = query;
  const matches = tallies(query, total, admits);
  let leader = { match: matches[0], strength: 0, coverage: 0 };
  let runnerUp = 0;
  for (const match of matches) {
    const { own, near, inTitle } = match;
    // Words count double when they stand in one passage.
    const coverage = (match.held + match.together + match.everywhere) / 2;
    // Keywords are all meant. A question has words to spare.
    match.score = isQuestion ? own + NEIGHBOURS_SHARE * (near - own) : own * Math.sqrt(coverage);
    // A title that holds the whole query wins, the more so the less else it holds.
    if (inTitle) match.score += TITLE_BONUS * inTitle ** 10 * (0.25 + Math.min(1, match.ofTitle) ** 2);
    const strength = own * coverage;
    runnerUp = Math.max(runnerUp, Math.min(strength, leader.strength));
    if (strength > leader.strength) leader = { match, strength, coverage };
  }
  // When one page clearly has the answer, its neighbours must not vote it down.
  if (isQuestion && leader.match) {
    leader.match.score += LEADER_BONUS * (1 - runnerUp / leader.strength) * leader.coverage ** 4;
  }
  return matches;
}

/**
 * The best `count` documents in order. Of two equals, the newer comes first.
 * @param {Match[]} matches
 * @param {number} count
 */
export function best(matches, count) {
  /** @type {Match[]} */
  const top = [];
  /** @type {(a: Match, b: Match) => number} */
  const order = (a, b) => b.score - a.score || a.doc - b.doc;
  // Most matches lose to the last of the best so far, so this is much less work than a sort.
  for (const match of matches) {
    if (top.length === count && order(match, top[count - 1]) > 0) continue;
    top.splice(top.findLastIndex(other => order(other, match) < 0) + 1, 0, match);
    top.length = Math.min(top.length, count);
  }
  return top.map(match => match.doc);
}
