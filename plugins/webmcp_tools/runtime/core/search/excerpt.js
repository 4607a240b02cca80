// The stretch of a passage that shows best why it matched.

import { fold, normalize } from "../letters.js";
import { indexWords } from "./words.js";

/**
 * @typedef {[text: string, section: string | null, sectionId: string | null]} Segment
 * @typedef {{ start: number, end: number, word: number }} Hit
 */

const EXCERPT_CHARS = 240;
const LEAD_CHARS = 50;
// What a word counts for, against its first use in a stretch.
const REPEATED = 0.01;
const IN_A_PHRASE = 1.2;
// Text is cut into chunks where index/vocabulary.py cuts it. This finds the one around a position.
const CHUNK = /(?<=([\w.'+#\u0080-\uffff]*))[\w.'+#\u0080-\uffff]+/y;

/** A letter with its marks, which are folded together. The last two are the half-width kana's. */
const LETTER = /.[\p{M}\uff9e\uff9f]*/gsu;

/** Text without a break, as the index sees it. */
class Chunk {
  /** @type {Map<string, Chunk>} */
  static #known = new Map();
  #forms;
  #folded = "";
  /**
   * Folding changes lengths, so each of its positions has the range of the letter that it came from.
   * @type {[start: number, end: number][]}
   */
  #origins = [];

  /** @param {string} text */
  static of(text) {
    const chunk = Chunk.#known.get(text) ?? new Chunk(text);
    Chunk.#known.set(text, chunk);
    return chunk;
  }

  /** @param {string} text */
  constructor(text) {
    this.#forms = [...new Set(indexWords(text).map(fold))];
    for (const { 0: letter, index } of text.matchAll(LETTER)) {
      this.#folded += fold(normalize(letter).toLowerCase()).replace("'", "");
      while (this.#origins.length < this.#folded.length) this.#origins.push([index, index + letter.length]);
    }
  }

  /**
   * @param {Map<string, number>} wanted Each form to look for, with the number of its word.
   * @returns {Hit[]}
   */
  find(wanted) {
    const hits = [];
    for (const form of this.#forms) {
      const word = wanted.get(form);
      if (word === undefined) continue;
      for (let at = this.#folded.indexOf(form); at >= 0; at = this.#folded.indexOf(form, at + form.length)) {
        hits.push({ start: this.#origins[at][0], end: this.#origins[at + form.length - 1][1], word });
      }
    }
    return hits.length > 1 ? hits.sort((a, b) => a.start - b.start) : hits;
  }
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
      for (const { start, end, word } of Chunk.of(before + after).find(this.forms)) {
        matches.push({ start: at + start, end: at + end, word });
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
      const [text, heading] = segment;
      const hits = this.find(text);
      /** For each word, the first hit of the last stretch that counted it. */
      const countedFrom = this.worth.map(() => -1);
      for (let first = 0; first < hits.length; first++) {
        const { start } = hits[first];
        let value = 0;
        for (let next = first; hits[next]?.end <= start + EXCERPT_CHARS - LEAD_CHARS - 2; next++) {
          const { word } = hits[next];
          if (countedFrom[word] === first) value += this.worth[word] * REPEATED;
          else {
            const inPhrase = next > first && !text.slice(hits[next - 1].end, hits[next].start).trim();
            value += this.worth[word] * (inPhrase ? IN_A_PHRASE : 1);
          }
          countedFrom[word] = first;
        }
        // A section whose heading has the word is about it.
        if (start < (heading?.length ?? 0)) value *= 1.2;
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
