// From places in documents to results that an agent can judge.

import { PART_LINES } from "../format.js";
import { loadPart } from "../text.js";
import { lackingWords } from "./hints.js";
import { Matcher, Spot } from "./passage.js";
import { LINE } from "./terms.js";
import { T } from "./tuning.js";

/**
 * @import { SiteIndex } from "../site-index.js"
 * @import { Word } from "./query.js"
 * @import { Ranking } from "./rank.js"
 * @typedef {{ doc: number, at: number, holds: (word: Word) => boolean }} Found
 */

/**
 * @param {SiteIndex} site
 * @param {number} doc
 * @param {number} place
 */
export const partAt = (site, doc, place) =>
  loadPart(site, doc, Math.max(0, Math.floor(place / LINE / PART_LINES)));

/**
 * @param {SiteIndex} site
 * @param {Ranking} ranking
 * @param {Found[]} found
 * @param {{ root: string, passageChars: number, highlight?: boolean, unmatched: Set<Word> }} options
 */
export async function describeResults(
  site,
  { query, localShares: shares },
  found,
  { root, passageChars, highlight, unmatched }
) {
  const parts = await Promise.all(found.map(({ doc, at }) => partAt(site, doc, at)));
  const matcher = new Matcher(query.words);
  const spots = parts.map((part, number) => new Spot(part[5], found[number].at, matcher));
  const results = parts.map(([title, url, date, type, lang], number) => {
    const { section, sectionId } = spots[number];
    const missing = lackingWords(query, found[number].holds, unmatched);
    const excerpt = spots[number].excerpt(number < T.shortN ? T.short : 240);
    return {
      ...{ title, url: root + url, date, type, lang, section, excerpt },
      ...(sectionId && { section_id: sectionId }),
      ...(missing.length > 0 && { missing }),
      ...(highlight && { marks: { title: matcher.marks(title), excerpt: matcher.marks(excerpt) } })
    };
  });
  if (!passageChars) return results;

  // The root is left out of the count, so that every host gives the same passages.
  const leaders = results.slice(0, T.lengths.length);
  let room =
    passageChars * T.room -
    JSON.stringify(leaders.map(result => ({ ...result, url: result.url.slice(root.length) }))).length;
  for (const [number, result] of leaders.entries()) {
    const chars = number ? Math.min(passageChars * T.lengths[number], room) : passageChars;
    const passage =
      !number || chars > result.excerpt.length * 1.2 ? spots[number].passage(Math.floor(chars), shares) : "";
    if (passage) Object.assign(result, { passage });
    room -= passage.length;
  }
  return results;
}
