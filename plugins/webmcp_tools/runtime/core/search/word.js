// One word of a query, and the terms of the index that it stands for.

/** @import { Term } from "./terms.js" */

export class Word {
  /** How often the query has it. */
  count = 0;
  /** It helps a document, but is never missing from one. */
  optional = true;
  /** @type {string[]} Other keys that stand for it, such as `wifi` for the `wi` of `Wi-Fi`. */
  spellings = [];
  /** @type {Word[]} Those that it stands for, if it is a whole compound. */
  parts = [];
  /** @type {Term[]} */
  terms = [];
  /** @type {string | undefined} */
  corrected;

  /**
   * @param {string} typed
   * @param {string} key What the index files it under.
   */
  constructor(typed, key) {
    this.typed = typed;
    this.key = key;
  }

  /** @param {number} doc */
  isIn(doc) {
    return this.terms.some(term => term.rowOf(doc) >= 0);
  }

  /** @param {number} doc */
  placesIn(doc) {
    const lists = this.terms.map(term => term.placesIn(doc));
    return lists.length === 1 ? lists[0] : lists.flat().sort((a, b) => a - b);
  }
}
