// The address at which a result's page opens with the matched words on the screen.

import { headingOf } from "./heading.js";

/** @import { Result, Span } from "./ask.js" */

/** Words, spaces and marks on either side of the match: enough to tell it from the same word elsewhere. */
const CONTEXT_SEGMENTS = 10;
const BETWEEN_BLOCKS = /^· | ·$| · /;

/**
 * The browser scrolls to the first text directive that it finds, else to the id. The page may differ
 * from the excerpt on one side of the match, by a footnote's number say, so each directive asks for less.
 * @param {Result} result
 */
export function addressOf(result) {
  const { url, title, excerpt, section, section_id, marks } = result;
  const id = section_id ? encodeURIComponent(section_id) : "";
  /** @type {(text: string, spans?: Span[]) => string[]} */
  const marked = (text, spans = []) => spans.map(span => text.slice(...span).toLowerCase());
  const [inTitle, inText] = [marked(title, marks?.title), marked(excerpt, marks?.excerpt)];
  if (!section && inText.every(word => inTitle.includes(word))) return url;

  // The longest match is likely the rarest.
  const [longest] = (marks?.excerpt ?? []).toSorted((a, b) => b[1] - b[0] - (a[1] - a[0]));
  // A list of contents has the heading's words too, so only its id, or the text after all of it, tells it apart.
  const headingEnd = headingOf(result).opening.length;
  const isInHeading = longest?.[1] <= headingEnd;
  if (!longest || (isInHeading && id)) return id ? `${url}#${id}` : url;
  const [before, match, after] = around(excerpt, isInHeading ? [0, headingEnd] : longest).map(text =>
    encodeURIComponent(text.toWellFormed()).replaceAll("-", "%2D")
  );
  const [prefix, suffix] = [before && `${before}-,`, after && `,-${after}`];
  const directives = new Set([prefix + match + suffix, match + suffix, prefix + match, match]);
  return `${url}#${id}:~:text=${[...directives].join("&text=")}`;
}

/**
 * The match, and what precedes and follows it. A browser wants each in whole words and within one block.
 * @param {string} excerpt
 * @param {Span} span
 */
function around(excerpt, [start, end]) {
  const segments = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(excerpt)];
  const first = segments.findLastIndex(({ index }) => index <= start);
  const next = segments.findLastIndex(({ index }) => index < end) + 1;
  /** @type {(from: number, to: number) => string[]} */
  const blocks = (from, to) =>
    segments
      .slice(Math.max(from, 0), to)
      .map(({ segment }) => segment)
      .join("")
      .replace(/^…|…$/g, "")
      .split(BETWEEN_BLOCKS)
      .map(block => block.trim())
      .filter(Boolean);
  return [
    blocks(first - CONTEXT_SEGMENTS, first).at(-1),
    blocks(first, next)[0],
    blocks(next, next + CONTEXT_SEGMENTS)[0]
  ].map(text => text ?? "");
}
