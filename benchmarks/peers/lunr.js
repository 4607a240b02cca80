/** lunr as it comes (it stems and drops stop words), or with a title boost and typo tolerance. */
import lunr from "lunr";

// The best of a grid search on Cranfield's questions and title words.
const TITLE_BOOST = 4;

/**
 * @param {import("./write-index.js").Page[]} pages
 * @param {boolean} tuned
 */
export function build(pages, tuned) {
  return lunr((/** @type {any} */ builder) => {
    builder.field("title", { boost: tuned ? TITLE_BOOST : 1 });
    builder.field("text");
    for (const [id, page] of pages.entries()) builder.add({ ...page, id });
  });
}

/**
 * @param {object} saved
 * @param {boolean} tuned
 * @returns {(query: string) => number[]} Page numbers, best first.
 */
export function open(saved, tuned) {
  const index = lunr.Index.load(saved);
  /** @type {(query: any, token: any) => void} */
  const addClause = (query, token) => {
    const stem = lunr.stemmer(token.clone()).toString();
    // Fuzzy matches dilute a ranking, so only a word that no page has gets them.
    const editDistance = tuned && !(stem in index.invertedIndex) ? 1 : 0;
    query.term(stem, { editDistance, usePipeline: false });
  };
  return text => {
    // Clauses, because lunr's query syntax would take a question's punctuation for operators.
    const trimmed = lunr.tokenizer(text).map(lunr.trimmer).filter(lunr.stopWordFilter);
    const tokens = trimmed.filter((/** @type {object} */ token) => token.toString());
    const results = index.query((/** @type {any} */ query) => {
      for (const token of tokens) addClause(query, token);
    });
    return results.map((/** @type {{ref: string}} */ result) => Number(result.ref));
  };
}
