// The plain search that keyword_search and summary_search share.

import { fold, normalize, SCRIPTS } from "./letters.js";

const UNSPACED = new RegExp(`[${SCRIPTS}]`, "u");
const LETTER = String.raw`(?:(?![${SCRIPTS}])[\p{L}\p{M}\p{N}])`;
const KEYWORD = new RegExp(String.raw`(?:(?=[\p{L}\p{M}])[${SCRIPTS}])+|${LETTER}+(?:\+\+|#)?`, "gu");

/** @param {string} text */
const comparable = text => fold(normalize(text).toLowerCase());

/** @param {{ fields: string[] }[]} rows */
const prepareRows = rows =>
  rows.map(row => ({
    row,
    fields: row.fields.map(comparable).map(text => ({ text, words: new Set(text.match(KEYWORD)) }))
  }));

/**
 * The tool's rows that match, best first. They come newest first, with their fields in order of rank.
 * @param {Call} call
 * @param {string} keywords
 * @param {number} limit
 * @returns {Promise<Json[]>}
 */
export async function findRows(call, keywords, limit) {
  const rows = await call.withIndex(site => site.file("tool", call.tool.name, prepareRows));
  const words = [...new Set(comparable(keywords).match(KEYWORD))].map(word => ({
    word,
    anywhere: [...word].length > 2 || UNSPACED.test(word)
  }));
  const matches = [];
  for (const { row, fields } of rows) {
    const ranks = words
      .map(({ word, anywhere }) =>
        fields.findIndex(field => (anywhere ? field.text.includes(word) : field.words.has(word)))
      )
      .filter(rank => rank >= 0);
    if (ranks.length) matches.push({ row, count: ranks.length, rank: ranks.reduce((a, b) => a + b) });
  }
  matches.sort((a, b) => b.count - a.count || a.rank - b.rank);
  return matches.slice(0, limit).map(({ row }) => row);
}
