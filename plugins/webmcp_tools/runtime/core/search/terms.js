// Terms and their postings, from the shards that index/shards.py writes.

/** @import { SiteIndex } from "../site-index.js" */

/** The main language's stop words are filed under this prefix. */
export const STOP = "~";
const LAST_DIGIT = 40;
const MORE_DIGITS = 93;

/**
 * @typedef {object} Postings Columns with a row for each document.
 * @property {number[]} docs
 * @property {number[]} weights From 0 to 1. With 0, only the document's neighbours hold the term.
 * @property {number[]} near The neighbours' mean weight.
 * @property {number[]} titles 0 unless the title has the term; see index/titles.py.
 * @property {number[]} passages A bit for each passage that holds the term.
 * @property {number} frequency How many documents hold the term.
 */

/** A stem, and the words of the site that have it. */
export class Term {
  #packed;
  /** @type {Postings | undefined} */
  #postings;

  /** @param {string[]} entry */
  constructor([packed, stem, ...forms]) {
    /** Whether most of its documents are in another language than English. */
    this.isForeign = packed[0] === "!";
    this.#packed = packed.slice(Number(this.isForeign));
    this.stem = stem;
    this.forms = forms.length ? forms : [stem];
  }

  get postings() {
    this.#postings ??= unpack(this.#packed);
    return this.#postings;
  }
}

/** @param {string} packed */
function unpack(packed) {
  /** @type {number[]} */
  const numbers = [];
  for (let at = 0, value = 0, shift = 0; at < packed.length; at++) {
    const code = packed.charCodeAt(at);
    const isLast = code < MORE_DIGITS;
    value |= (code - (isLast ? LAST_DIGIT : MORE_DIGITS)) << shift;
    shift += 5;
    if (isLast) {
      numbers.push(value);
      value = shift = 0;
    }
  }
  const rows = numbers.length / 5;
  /** @param {number} at */
  const column = at => numbers.slice(at * rows, (at + 1) * rows);
  const docs = column(0);
  for (let row = 1; row < rows; row++) docs[row] += docs[row - 1];
  const weights = column(1).map(steps => steps / 31);
  const near = column(2).map(steps => steps / 10);
  const frequency = weights.filter(Boolean).length;
  return { docs, weights, near, titles: column(3), passages: column(4), frequency };
}

/** @type {WeakMap<SiteIndex, string[]>} */
const boundaries = new WeakMap();

/**
 * The terms that sort near a word.
 * @param {SiteIndex} site
 * @param {string} word
 */
export function shardOf(site, word) {
  const starts = boundaries.get(site) ?? site.manifest.terms.split(" ").filter(Boolean);
  boundaries.set(site, starts);
  const number = starts.findLastIndex(start => start <= word) + 1;
  return site.file("terms", number, (/** @type {string[][]} */ entries) =>
    entries.map(each => new Term(each))
  );
}

/**
 * The terms that a word is a form of: one for each language that stems it differently.
 * @param {SiteIndex} site
 * @param {string} word
 */
export const termsOf = async (site, word) =>
  (await shardOf(site, word)).filter(term => term.forms.includes(word));
