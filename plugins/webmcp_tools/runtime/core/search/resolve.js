// Find the terms that each word of a query stands for.

import { STOP } from "../format.js";
import { adopt, complete, guesses, inflections } from "./repair.js";
import { findTerms } from "./terms.js";

/**
 * @import { SiteIndex } from "../site-index.js"
 * @import { Query } from "./query.js"
 * @import { Word } from "./word.js"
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
  const unknown = [...spaced].filter(word => !word.terms.length && word.key[0] !== STOP);
  const doubtful = query.isExact ? [] : unknown.slice(0, MAX_REPAIRS);
  const known = query.required.filter(word => word.terms.length);
  const context = { known, admits, matches: doubtful.length ? matches() : [] };
  for (const word of doubtful) adopt(word, await guesses(site, word, false), context);
  if (doubtful.length) prefetch();

  const repairs = unknown.map(async word => {
    const [terms, candidates] = await Promise.all([
      inflections(site, word, stemmer),
      doubtful.includes(word) ? guesses(site, word, true) : []
    ]);
    Object.assign(word, { terms, corrected: undefined });
    if (!terms.length) adopt(word, candidates, context);
  });
  await Promise.all(repairs);
}
