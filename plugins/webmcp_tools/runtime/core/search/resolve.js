// Find the terms that each word of a query stands for.

import { STOP } from "../format.js";
import { adopt, complete, guesses, inflections } from "./repair.js";
import { findTerms } from "./terms.js";

/**
 * @import { SiteIndex } from "../site-index.js"
 * @import { Query } from "./query.js"
 * @import { Word } from "./word.js"
 * @import { Guess } from "./repair.js"
 * @import { Match } from "./rank.js"
 */

const MAX_REPAIRS = 8;

/**
 * @param {SiteIndex} site
 * @param {Query} query
 */
export function lookUp(site, query) {
  const found = query.words.map(async word => {
    const terms = await Promise.all([word.key, ...word.spellings].map(key => findTerms(site, key)));
    word.terms = [...new Set(terms.flat())];
  });
  return Promise.all(found);
}

/**
 * Give terms to the words that the site never uses. All that this may need is asked for at once, along with
 * the text of the results that the nearest guess would give, since the outcome is mostly the same.
 * @param {SiteIndex} site
 * @param {Query} query
 * @param {object} setting
 * @param {Host["stemmer"]} setting.stemmer
 * @param {boolean} setting.isTyping Whether the last word may be unfinished.
 * @param {(doc: number) => boolean} setting.admits
 * @param {() => Match[]} setting.matches
 * @param {() => void} setting.prefetch
 */
export async function repair(site, query, { stemmer, isTyping, admits, matches, prefetch }) {
  const open = isTyping && !query.isExact ? query.groups.at(-1)?.words.at(-1) : undefined;
  if (open && (!open.terms.length || open.key[0] === STOP)) await complete(site, open);

  const spaced = new Set(query.groups.flatMap(group => (group.unspaced ? [] : group.words)));
  const unknown = [...spaced, ...query.words.filter(word => word.parts[1])].filter(
    word => !word.terms.length && word.key[0] !== STOP
  );
  const doubtful = query.isExact ? [] : unknown.filter(word => !word.optional).slice(0, MAX_REPAIRS);
  /** @param {Guess[][]} candidates For each doubtful word. */
  const guess = candidates => {
    const lacking = doubtful.filter(word => !word.terms.length);
    const known = query.required.filter(word => word.terms.length);
    const context = { known, admits, matches: lacking.length ? matches() : [] };
    for (const word of lacking) adopt(word, candidates[doubtful.indexOf(word)], context);
    if (!known.length) dropLonely(lacking.filter(word => word.corrected));
  };
  guess(await Promise.all(doubtful.map(word => guesses(site, word, false))));
  if (doubtful.length) prefetch();

  const [inflected, candidates] = await Promise.all([
    Promise.all(unknown.map(word => inflections(site, word, stemmer))),
    Promise.all(doubtful.map(word => guesses(site, word, true)))
  ]);
  for (const [at, word] of unknown.entries()) {
    Object.assign(word, { terms: inflected[at], corrected: undefined });
    for (const part of word.parts) part.terms = [...new Set([...part.terms, ...word.terms])];
  }
  guess(candidates);
}

/**
 * Where nothing else is known, guesses must keep each other company.
 * @param {Word[]} guessed
 */
function dropLonely(guessed) {
  const lonely = guessed.filter(word =>
    guessed.every(other => other === word || !word.terms[0].postings.docs.some(doc => other.isIn(doc)))
  );
  if (guessed[1]) for (const word of lonely) Object.assign(word, { terms: [], corrected: undefined });
}
