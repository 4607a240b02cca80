// From places in documents to results that an agent can judge.

import { loadPart } from "../text.js";
import { lackingWords } from "./hints.js";
import { Matcher } from "./matcher.js";
import { Spot } from "./passage.js";
import { partOf } from "./terms.js";

/**
 * @import { SiteIndex } from "../site-index.js"
 * @import { Ranking } from "./rank.js"
 * @import { Word } from "./word.js"
 * @typedef {{ doc: number, at: number, holds: (word: Word) => boolean }} Found
 */

// Both are in lengths of the first passage.
/** The most that each passage may take, in order. */
const PASSAGES = [1, 0.6, 0.5, 0.3, 0.3];
/** The room for the results that may have one. */
const ROOM = 3.1;

/** @type {(site: SiteIndex, doc: number, place: number) => ReturnType<typeof loadPart>} */
export const partAt = (site, doc, place) => loadPart(site, doc, Math.max(0, partOf(place)));

/**
 * @param {SiteIndex} site
 * @param {Ranking} ranking
 * @param {Found[]} found
 * @param {object} options
 * @param {string} options.root
 * @param {number} options.passageChars
 * @param {boolean} [options.highlight]
 * @param {Set<Word>} options.unmatched
 * @param {number[]} options.further Places in the first document that deserve a passage before the second.
 */
export async function describeResults(site, { query, localShares }, found, options) {
  const { root, passageChars, highlight, unmatched, further } = options;
  const elsewhere = further.find(at => partOf(at) !== partOf(found[0].at));
  const [otherPart, ...parts] = await Promise.all([
    elsewhere === undefined ? undefined : partAt(site, found[0].doc, elsewhere),
    ...found.map(({ doc, at }) => partAt(site, doc, at))
  ]);
  const matcher = new Matcher(query.words);
  const spots = parts.map((part, number) => new Spot(part[5], found[number].at, matcher));
  const results = parts.map(([title, url, date, type, lang], number) => {
    const { section, sectionId } = spots[number];
    const missing = lackingWords(query, found[number].holds, unmatched);
    const excerpt = spots[number].excerpt();
    return {
      ...{ title, url: root + url, date, type, lang, section, excerpt },
      ...(sectionId && { section_id: sectionId }),
      ...(missing.length > 0 && { missing }),
      ...(highlight && { marks: { title: matcher.marks(title), excerpt: matcher.marks(excerpt) } })
    };
  });
  if (!passageChars || !results.length) return results;

  const leaders = results.slice(0, PASSAGES.length);
  // The root is left out of the count, so that every host gives the same passages.
  let room = passageChars * ROOM - JSON.stringify(leaders).length + leaders.length * root.length;
  /** @param {number} number */
  const charsFor = number => Math.floor(Math.min(passageChars * PASSAGES[number], room));

  const { text: passage, range } = spots[0].passage(passageChars, localShares);
  if (passage) Object.assign(results[0], { passage });
  room -= passage.length;

  for (const at of charsFor(1) > passageChars / 5 ? further : []) {
    const spot = new Spot(((at === elsewhere && otherPart) || parts[0])[5], at, matcher);
    if (at !== elsewhere && spot.at >= range[0] && spot.at < range[1]) continue;
    const bounds = at === elsewhere ? undefined : spot.at < range[0] ? [0, range[0]] : [range[1], Infinity];
    const also = { section: spot.section, passage: spot.passage(charsFor(1), localShares, bounds).text };
    Object.assign(results[0], { also });
    room -= JSON.stringify(also).length;
    break;
  }

  for (const [number, result] of leaders.entries()) {
    // One that is hardly longer than the excerpt would only repeat it.
    if (!number || charsFor(number) <= result.excerpt.length * 1.2) continue;
    const { text } = spots[number].passage(charsFor(number), localShares);
    if (text) Object.assign(result, { passage: text });
    room -= text.length;
  }
  return results;
}
