// The stretch of a passage that shows best why it matched.

import { fold } from "../letters.js";
import { indexWords } from "./words.js";

/**
 * @typedef {[text: string, section: string | null, sectionId: string | null]} Segment
 * @typedef {{ start: number, end: number, word: number }} Hit
 */

const EXCERPT_CHARS = 240;
const LEAD_CHARS = 50;
// Text is cut into chunks where index/vocabulary.py cuts it. This finds the one around a position.
const CHUNK = /(?<=([\w.'+#\u0080-\uffff]*))[\w.'+#\u0080-\uffff]+/y;

/** @type {Map<string, { form: string, start: number, end: number }[]>} */
const placed = new Map();

/**
 * The forms in a chunk, in order, each with its place.
 * @param {string} chunk
 */
function formsIn(chunk) {
  let forms = placed.get(chunk);
  if (!forms) {
    const folded = fold(chunk.toLowerCase());
    forms = [...new Set(indexWords(chunk).map(fold))].map(form => {
      const start = folded.indexOf(form);
      if (start >= 0 && folded.length === chunk.length) return { form, start, end: start + form.length };
      // Folding has moved the letters, so the chunk stands for the word, up to a point.
      const rough = Math.max(0, start - LEAD_CHARS);
      return { form, start: rough, end: Math.min(chunk.length, rough + 2 * LEAD_CHARS) };
    });
    placed.set(
      chunk,
      forms.sort((a, b) => a.start - b.start)
    );
  }
  return forms;
}

/** Finds the query's words in text. */
export class Matcher {
  /**
   * @param {Map<string, number>} forms Each form to look for, with the number of its word.
   * @param {number[]} worth The importance of each word.
   */
  constructor(forms, worth) {
    this.forms = forms;
    this.worth = worth;
    // Splitting is slow, so it is spared the chunks that plainly hold no form.
    const plain = [...forms.keys()].map(form => form.replace(/[.+]/g, "\\$&"));
    this.suspect = new RegExp([...plain, "['\\u0080-\\uffff]"].join("|"), "gi");
  }

  /**
   * @param {string} text
   * @returns {Hit[]}
   */
  find(text) {
    const matches = [];
    this.suspect.lastIndex = 0;
    for (let found = this.suspect.exec(text); found; found = this.suspect.exec(text)) {
      CHUNK.lastIndex = found.index;
      const [after, before] = /** @type {RegExpExecArray} */ (CHUNK.exec(text));
      const at = found.index - before.length;
      this.suspect.lastIndex = CHUNK.lastIndex;
      for (const { form, start, end } of formsIn(before + after)) {
        const word = this.forms.get(form);
        if (word !== undefined) matches.push({ start: at + start, end: at + end, word });
      }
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
