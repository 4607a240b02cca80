// The plain search that keyword_search, summary_search and table share.

import { fold, normalize, SCRIPTS } from "./letters.js";

const UNSPACED = new RegExp(`[${SCRIPTS}]`, "u");
const LETTER = String.raw`(?:(?![${SCRIPTS}])[\p{L}\p{M}\p{N}])`;
const KEYWORD = new RegExp(String.raw`(?:(?=[\p{L}\p{M}])[${SCRIPTS}])+|${LETTER}+(?:\+\+|#)?`, "gu");

/** @param {string} text */
const comparable = text => fold(normalize(text).toLowerCase());

/** @param {string} query */
export const keywordsOf = query =>
  [...new Set(comparable(query).match(KEYWORD))].map(word => ({
    word,
    anywhere: [...word].length > 2 || UNSPACED.test(word)
  }));

export class Searchable {
  #text;
  /** @type {Set<string> | undefined} */
  #words;

  /** @param {string} text */
  constructor(text) {
    this.#text = comparable(text);
  }

  /** @param {{ word: string, anywhere: boolean }} keyword */
  has({ word, anywhere }) {
    if (!this.#text.includes(word)) return false;
    if (anywhere) return true;
    this.#words ??= new Set(this.#text.match(KEYWORD));
    return this.#words.has(word);
  }
}

/** @param {{ fields: string[] }[]} rows */
const prepareRows = rows => rows.map(row => ({ row, fields: row.fields.map(text => new Searchable(text)) }));

/**
 * The tool's rows that match, best first. They come newest first, with their fields in order of rank.
 * @param {Call} call
 * @param {string} query
 * @param {number} limit
 * @returns {Promise<Json[]>}
 */
export async function findRows(call, query, limit) {
  const rows = await call.withIndex(site => site.file("tool", call.tool.name, prepareRows));
  const keywords = keywordsOf(query);
  const matches = [];
  for (const { row, fields } of rows) {
    const ranks = keywords
      .map(keyword => fields.findIndex(field => field.has(keyword)))
      .filter(rank => rank >= 0);
    if (ranks.length) matches.push({ row, count: ranks.length, rank: ranks.reduce((a, b) => a + b) });
  }
  matches.sort((a, b) => b.count - a.count || a.rank - b.rank);
  return matches.slice(0, limit).map(({ row }) => row);
}
