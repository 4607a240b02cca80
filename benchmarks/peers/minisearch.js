/** MiniSearch as it comes, or with stems, stop words, a title boost and typo tolerance. */
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { STOP_WORDS } from "../browser/stop-words.js";

const DEFAULT = { fields: ["title", "text"] };
const TUNED = {
  ...DEFAULT,
  processTerm: (/** @type {string} */ term) => (STOP_WORDS.has(term.toLowerCase()) ? null : stemmer(term))
};
// The best of a grid search on Cranfield's questions and title words.
const RANKING = { boost: { title: 3 }, bm25: { k: 2, b: 0.75, d: 0 } };

/**
 * @param {import("./write-index.js").Page[]} pages
 * @param {boolean} tuned
 */
export function build(pages, tuned) {
  const index = new MiniSearch(tuned ? TUNED : DEFAULT);
  index.addAll(pages.map((page, id) => ({ ...page, id })));
  return index;
}

/**
 * @param {object} saved
 * @param {boolean} tuned
 * @returns {(query: string) => number[]} Page numbers, best first.
 */
export function open(saved, tuned) {
  const index = MiniSearch.loadJS(saved, tuned ? TUNED : DEFAULT);
  // Fuzzy matches dilute a ranking, so only a word that no page has gets them.
  const fuzzy = (/** @type {string} */ term) => (index._index.has(term) ? false : 2);
  const options = tuned ? { ...RANKING, fuzzy } : {};
  return query => index.search(query, options).map((/** @type {{id: number}} */ result) => result.id);
}
