// From ranked documents to results that an agent can judge.

import { excerptAround, Matcher } from "./excerpt.js";
import { lackingWords } from "./hints.js";
import { importance } from "./rank.js";
import { STOP } from "./terms.js";

/**
 * @import { SiteIndex } from "../site-index.js"
 * @import { Query, Word } from "./query.js"
 */

/**
 * A word that every page has says nothing of which page to pick, but still helps to pick the place in it.
 * @param {Word} word
 * @param {number} total
 */
const localWorth = (word, total) => importance(word, total) + 0.5;

/**
 * A bit for each passage of the document that holds the word; undefined if the document lacks it.
 * @param {Word} word
 * @param {number} doc
 */
function passagesWith({ terms }, doc) {
  for (const { postings } of terms) {
    const row = postings.docs.indexOf(doc);
    if (postings.weights[row]) return postings.passages[row];
  }
}

/**
 * Download the passage of a document that holds most of the query. index/passages.py writes them.
 * @param {SiteIndex} site
 * @param {Query} query
 * @param {number} doc
 */
export async function bestPassage(site, { words }, doc) {
  const { total, passages: slots } = site.manifest;
  const values = [0];
  for (const word of words) {
    for (let bits = passagesWith(word, doc) ?? 0, number = 0; bits; bits >>= 1, number++) {
      values[number] = (values[number] ?? 0) + (bits & 1) * localWorth(word, total);
    }
  }
  const key = doc + values.indexOf(Math.max(...values)) * total;
  return (await site.file("passages", key % slots))[key];
}

/**
 * @param {SiteIndex} site
 * @param {Query} query
 * @param {number[]} docs
 * @param {{ unmatched: Set<Word>, highlight?: boolean, root: string }} options
 */
export async function describeResults(site, query, docs, { unmatched, highlight, root }) {
  const passages = await Promise.all(docs.map(doc => bestPassage(site, query, doc)));
  const forms = query.words.flatMap(({ terms }, word) =>
    terms.flatMap(term => term.forms).map(form => /** @type {const} */ ([form.replace(STOP, ""), word]))
  );
  const worth = query.words.map(word => localWorth(word, site.manifest.total));
  const matcher = new Matcher(new Map(forms), worth);

  return passages.map(([title, url, date, type, lang, segments], at) => {
    const { segment, at: position } = matcher.densest(segments);
    const [text, section, sectionId] = segment;
    const excerpt = excerptAround(text, position);
    const missing = lackingWords(query, word => passagesWith(word, docs[at]) !== undefined, unmatched);
    return {
      ...{ title, url: root + url, date, type, lang, section, excerpt },
      ...(sectionId && { section_id: sectionId }),
      ...(missing.length > 0 && { missing }),
      ...(highlight && { marks: { title: matcher.marks(title), excerpt: matcher.marks(excerpt) } })
    };
  });
}
