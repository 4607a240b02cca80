/** Pagefind, through its own JavaScript API. */
import { contentWords } from "./stop-words.js";

/** @typedef {{id: string, score: number, data(): Promise<any>}} Result */

/**
 * @param {{folder: string, anyWord?: boolean, settings?: object}} options
 * @returns {import("./driver.js").Search}
 */
export function connect({ folder, anyWord, settings }) {
  /** @type {any} */
  let pagefind;
  return async query => {
    if (!pagefind) {
      pagefind = await import(`/${folder}/pagefind.js`);
      await pagefind.options({ basePath: `/${folder}/`, ...settings });
    }
    /** @type {Result[]} */
    const results = anyWord ? await searchEachWord(pagefind, query) : (await pagefind.search(query)).results;
    const pages = await Promise.all(results.slice(0, 10).map(result => result.data()));
    return pages.map(({ url, meta, excerpt }) => ({ url, title: meta.title, excerpt }));
  };
}

/**
 * Pagefind wants every word to match, which few questions survive. So search for each, and add the scores.
 * @param {any} pagefind
 * @param {string} query
 */
async function searchEachWord(pagefind, query) {
  const searches = await Promise.all(contentWords(query).map(word => pagefind.search(word)));
  /** @type {Map<string, Result>} */
  const totals = new Map();
  // A page's excerpt is that of the word that scores highest in it.
  for (const result of searches.flatMap(search => search.results).sort((a, b) => b.score - a.score)) {
    const total = totals.get(result.id);
    if (total) total.score += result.score;
    else totals.set(result.id, result);
  }
  return [...totals.values()].sort((a, b) => b.score - a.score);
}
