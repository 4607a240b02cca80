// The stretch of a passage that shows best why it matched.

import { fold } from "../letters.js";
import { indexWords } from "./words.js";

/**
 * @typedef {[text: string, section: string | null, sectionId: string | null]} Segment
 * @typedef {{ start: number, end: number, word: number }} Match
 */

const EXCERPT_CHARS = 240;
const LEAD_CHARS = 50;
// Text is cut where index/vocabulary.py cuts it.
const CHUNK = /[\w.'+#\u0080-\uffff]+/g;

/** Finds the query's words in text. */
export class Matcher {
  /** @type {Map<string, Match[]>} */
  #chunks = new Map();

  /**
   * @param {Map<string, number>} forms Each form to look for, with the number of its word.
   * @param {number[]} worth The importance of each word.
   */
  constructor(forms, worth) {
    this.forms = forms;
    this.worth = worth;
    // Splitting is slow, so it is spared the chunks that plainly hold no form.
    const plain = [...forms.keys()].map(form => form.replace(/[.+]/g, "\\$&"));
    this.suspect = new RegExp([...plain, "[^\\w.+#]"].join("|"), "i");
  }

  /** @param {string} chunk */
  #inChunk(chunk) {
    const folded = fold(chunk.toLowerCase());
    return [...new Set(indexWords(chunk).map(fold))].flatMap(form => {
      const word = this.forms.get(form);
      if (word === undefined) return [];
      const start = folded.length === chunk.length ? folded.indexOf(form) : -1;
      // Where folding has moved the letters, the whole chunk stands for the word, up to a point.
      const rough = Math.max(0, folded.indexOf(form) - LEAD_CHARS);
      const end = start < 0 ? Math.min(chunk.length, rough + 2 * LEAD_CHARS) : start + form.length;
      return { start: start < 0 ? rough : start, end, word };
    });
  }

  /**
   * @param {string} text
   * @returns {Match[]}
   */
  find(text) {
    const matches = [];
    for (const { 0: chunk, index } of text.matchAll(CHUNK)) {
      if (!this.suspect.test(chunk)) continue;
      const found = this.#chunks.get(chunk) ?? this.#inChunk(chunk).sort((a, b) => a.start - b.start);
      this.#chunks.set(chunk, found);
      for (const { start, end, word } of found)
        matches.push({ start: index + start, end: index + end, word });
    }
    return matches;
  }

  /**
   * Where the words are in a text, with overlaps joined.
   * @param {string} text
   */
  marks(text) {
    /** @type {[number, number][]} */
    const ranges = [];
    for (const { start, end } of this.find(text)) {
      const last = ranges.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else ranges.push([start, end]);
    }
    return ranges;
  }

  /**
   * The segment and position at which most of the query stands close together.
   * @param {Segment[]} segments
   */
  densest(segments) {
    let best = { segment: segments[0] ?? ["", null, null], at: 0, value: 0 };
    for (const segment of segments) {
      const matches = this.find(segment[0]);
      for (const [first, { start }] of matches.entries()) {
        const words = new Set();
        let value = 0;
        for (let next = first; matches[next]?.end <= start + EXCERPT_CHARS - LEAD_CHARS - 2; next++) {
          const { word } = matches[next];
          value += this.worth[word] * (words.has(word) ? 0.01 : 1);
          words.add(word);
        }
        // A section whose heading has the word is about it.
        if (start < (segment[1]?.length ?? 0)) value *= 1.2;
        if (value > best.value) best = { segment, at: start, value };
      }
    }
    return best;
  }
}

/**
 * @param {string} text
 * @param {number} at
 */
export function excerptAround(text, at) {
  if (text.length <= EXCERPT_CHARS) return text;
  let start = Math.max(0, Math.min(at - LEAD_CHARS, text.length - EXCERPT_CHARS + 2));
  const space = text.indexOf(" ", start - 1);
  if (start && space >= 0 && space < at) start = space + 1;
  let end = start + EXCERPT_CHARS - 2;
  const lastSpace = text.lastIndexOf(" ", end);
  if (end < text.length && lastSpace > Math.max(at, end - LEAD_CHARS)) end = lastSpace;
  const whole = text.slice(start, end).replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
  return (start ? "…" : "") + whole + (end < text.length ? "…" : "");
}
