// One search, in three round trips: the code with the manifest, the query's shards, the results' passages.

import { documentFilter } from "../filters.js";
import { lackingWords } from "./hints.js";
import { parseQuery } from "./query.js";
import { best, score } from "./rank.js";
import { addCompletions, adopt, allGuesses, isSettled, nearbyGuesses } from "./repair.js";
import { bestPassage, describeResults } from "./results.js";
import { STOP, termsOf } from "./terms.js";

/**
 * @import { SiteIndex } from "../site-index.js"
 * @import { Word } from "./query.js"
 */

const MAX_REPAIRS = 8;

/**
 * @param {SiteIndex} site
 * @param {Json} input
 * @param {Call} call
 */
export async function searchSite(
  site,
  { query: text, limit, offset = 0, highlight, typing, ...filters },
  { tool, root }
) {
  const { total: size, stopWords } = site.manifest;
  const query = parseQuery(text, stopWords);
  /** @param {Word} word */
  const lookUp = async word => {
    word.terms = await termsOf(site, word.key);
  };
  const [admits] = await Promise.all([documentFilter(site, tool, filters), ...query.words.map(lookUp)]);
  const rank = () => {
    const matches = score(query, size, admits);
    return { total: matches.length, top: best(matches, offset + limit).slice(offset) };
  };

  const open = typing && /\S$/.test(text) ? query.groups.at(-1)?.words.at(-1) : undefined;
  if (open) await addCompletions(site, open);

  const unknown = query.words
    .filter(word => !word.terms.length && !word.optional && !word.key.startsWith(STOP) && word.key.length > 2)
    .slice(0, MAX_REPAIRS);
  if (unknown.length) {
    const context = new Map(score(query, size, admits).map(match => [match.doc, match.score]));
    const setting = { context, admits, isQuestion: query.isQuestion };
    const nearby = await Promise.all(unknown.map(word => nearbyGuesses(site, word)));
    for (const [at, word] of unknown.entries()) adopt(word, nearby[at], setting);
    // The whole vocabulary seldom changes the outcome, so the passages are asked for along with it.
    for (const doc of rank().top) bestPassage(site, query, doc).catch(() => {});
    const widen = unknown.map(async (word, at) => {
      if (!isSettled(nearby[at])) adopt(word, await allGuesses(site, word), setting);
    });
    await Promise.all(widen);
  }

  const { total, top } = rank();
  /** @param {Word} word */
  const isFound = ({ terms }) =>
    terms.some(({ postings }) => postings.docs.some((doc, row) => postings.weights[row] && admits(doc)));
  const unmatched = new Set(query.words.filter(word => !isFound(word)));
  const corrected = query.words.filter(word => word.corrected).map(word => [word.typed, word.corrected]);
  const unmatchedWords = lackingWords(query, word => !unmatched.has(word));
  return {
    total,
    ...(corrected.length > 0 && { corrected: Object.fromEntries(corrected) }),
    ...(unmatchedWords.length > 0 && { unmatched: unmatchedWords }),
    results: await describeResults(site, query, top, { unmatched, highlight, root }),
    next_offset: offset + limit < total ? offset + limit : null
  };
}
