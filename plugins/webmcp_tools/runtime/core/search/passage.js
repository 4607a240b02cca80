// The stretches of a part that show why it matched, and most likely hold the answer.

import { HEADING, PART_LINES, STOP } from "../format.js";
import { fold } from "../letters.js";
import { takesPosition, tokenize } from "../words.js";
import { LINE } from "./terms.js";
import { T } from "./tuning.js";

/**
 * @import { Segment } from "../text.js"
 * @import { Word } from "./query.js"
 * @typedef {{ start: number, end: number, position: number, word: number }} Hit
 */

let EXCERPT_CHARS = 240;
const LEAD_CHARS = 50;
const BETWEEN_BLOCKS = " · ";
const SENTENCE_END = /[.!?…]["')\]”’»]* (?!\p{Ll})|[。！？؟।]+["」』”)]* ?|\n/gu;

/** Finds the query's words in text. */
export class Matcher {
  /** @param {Word[]} words */
  constructor(words) {
    const forms = words.flatMap(({ terms }, word) =>
      terms.flatMap(term => term.forms).map(form => /** @type {const} */ ([form.replace(STOP, ""), word]))
    );
    this.forms = new Map(forms.reverse());
  }

  /** @param {string} line */
  find(line) {
    /** @type {Hit[]} */
    const hits = [];
    let position = 0;
    for (const token of tokenize(line)) {
      for (const piece of token.words) {
        const word = this.forms.get(fold(piece));
        if (word === undefined) continue;
        // A part of a compound is marked alone where it can be told, and a pair with its second character.
        const inside = token.words[1] ? line.slice(token.start, token.end).toLowerCase().indexOf(piece) : -1;
        const start = token.start + Math.max(0, inside);
        const end =
          inside >= 0
            ? start + piece.length
            : token.end + (token.kind === "character" ? piece.length - token.typed.length : 0);
        hits.push({ start, end: Math.min(end, line.length), position, word });
      }
      position += Number(takesPosition(token));
    }
    return hits;
  }

  /**
   * Where the words are in a text, with overlaps joined.
   * @param {string} text
   */
  marks(text) {
    /** @type {[number, number][]} */
    const ranges = [];
    for (const { start, end } of this.find(text).sort((a, b) => a.start - b.start)) {
      const last = ranges.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else ranges.push([start, end]);
    }
    return ranges;
  }
}

/** A place in the text of a part. */
export class Spot {
  /**
   * @param {Segment[]} segments
   * @param {number} place Negative if the index knows none.
   * @param {Matcher} matcher
   */
  constructor(segments, place, matcher) {
    this.lines = segments.flatMap(segment => segment[0].split("\n").map(text => ({ text, segment })));
    const number =
      place < 0
        ? this.lines.findIndex(({ text }) => matcher.find(text).length)
        : Math.floor(place / LINE) % PART_LINES;
    const line = this.lines[Math.max(0, number)] ?? { text: "", segment: ["", null, null] };
    this.section = line.segment[1];
    this.sectionId = line.segment[2];
    const hits = matcher.find(line.text);
    const hit = hits.find(({ position }) => position >= place % HEADING) ?? hits[0];
    // The words just before it may belong to the same match.
    this.column = hit?.start ?? 0;
    this.firstColumn = hits.find(({ start }) => start > this.column - EXCERPT_CHARS / 2)?.start ?? 0;
    this.line = line;
    this.matcher = matcher;
    this.number = Math.max(0, number);
  }

  /** One line around the place, within its section. */
  excerpt(chars = 240) {
    EXCERPT_CHARS = chars;
    const own = this.lines.filter(({ segment }) => segment === this.line.segment);
    const before = own
      .slice(0, own.indexOf(this.line))
      .map(({ text }) => text + BETWEEN_BLOCKS)
      .join("");
    const text = own.map(({ text }) => text).join(BETWEEN_BLOCKS);
    if (text.length <= EXCERPT_CHARS) return text;
    const at = before.length + this.firstColumn;
    // A short block is shown from its start, and nothing of the block before it while there is more to come.
    const wanted =
      this.firstColumn < 2 * LEAD_CHARS && this.column < 3 * LEAD_CHARS ? before.length : at - LEAD_CHARS;
    let start = Math.max(0, Math.min(wanted, text.length - EXCERPT_CHARS + 2));
    const space = text.indexOf(" ", start - 1);
    if (start && space >= 0 && space < at) start = space + 1;
    let end = start + EXCERPT_CHARS - 2;
    const lastSpace = text.lastIndexOf(" ", end);
    if (end < text.length && lastSpace > Math.max(at, end - LEAD_CHARS)) end = lastSpace;
    const whole = wholeCharacters(text.slice(start, end)).replace(/^· | ·$/g, "");
    return (start && start !== before.length ? "…" : "") + whole + (end < text.length ? "…" : "");
  }

  /**
   * Whole sentences around the place. An answer more often follows the words of its question than leads them.
   * @param {number} chars
   * @param {number[]} shares
   */
  passage(chars, shares) {
    const text = this.lines.map(({ text }) => text).join("\n");
    const at = this.lines
      .slice(0, this.number)
      .reduce((sum, line) => sum + line.text.length + 1, this.column);
    const cuts = [
      0,
      ...[...text.matchAll(SENTENCE_END)].map(found => found.index + found[0].length),
      text.length
    ];
    let first = Math.min(
      cuts.findLastIndex(cut => cut <= at),
      cuts.length - 2
    );
    let last = first + 1;
    if (cuts[last] - cuts[first] > chars) {
      const start = Math.max(cuts[first], Math.min(at - Math.floor(chars / 3), cuts[last] - chars));
      const words = text.slice(start, start + chars).replace(start > cuts[first] ? /^\S{0,30} / : /^/, "");
      return wholeCharacters(start + chars < cuts[last] ? words.replace(/ \S{0,30}$/, "") : words).trim();
    }
    if (T.byHits) {
      const values = cuts.slice(1).map((end, n) => {
        const sentence = text.slice(cuts[n], end);
        const held = [...new Set(this.matcher.find(sentence).map(hit => hit.word))].reduce(
          (sum, word) => sum + shares[word],
          0
        );
        const distance = n < first ? (at - end) * T.follow : Math.max(0, cuts[n] - at);
        return T.byHits * held ** T.hitPower + (sentence.length / chars) * Math.exp(-distance / chars);
      });
      let best = { value: -1, from: first, to: last };
      for (let from = first; from >= 0 && cuts[last] - cuts[from] <= chars; from--) {
        const to = cuts.findLastIndex(cut => cut - cuts[from] <= chars);
        const value = values.slice(from, to).reduce((a, b) => a + b);
        if (value > best.value) best = { value, from, to };
      }
      return text.slice(cuts[best.from], cuts[best.to]).trim();
    }
    for (;;) {
      const mayLead = first > 0 && cuts[last] - cuts[first - 1] <= chars;
      const mayFollow = cuts[last + 1] - cuts[first] <= chars;
      if (mayLead && (!mayFollow || (at - cuts[first]) * T.follow < cuts[last] - at)) first--;
      else if (mayFollow) last++;
      else return text.slice(cuts[first], cuts[last]).trim();
    }
  }
}

/** @param {string} text */
const wholeCharacters = text => text.replace(/^[\udc00-\udfff]|[\ud800-\udbff]$/g, "");
