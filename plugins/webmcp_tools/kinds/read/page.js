// A document's record, and its Markdown put together from the text. index/pages.py writes them.

import { looseKey } from "../../runtime/core/address.js";
import { loadParts } from "../../runtime/core/text.js";
import { CodePoints } from "./code-points.js";

/**
 * @import { Entry, Page } from "../../runtime/core/locate.js"
 * @import { SiteIndex } from "../../runtime/core/site-index.js"
 * @typedef {[name: string, level: number, anchors: string[], markdown: string]} Section
 */

/**
 * @param {SiteIndex} site
 * @param {Entry} entry
 * @returns {Promise<Page>}
 */
async function loadRecord(site, { id, url }) {
  /** @type {Entry[]} */
  const entries = await site.lookUp("pages", looseKey(url));
  return entries.find(entry => entry.id === id)?.page ?? site.file("outsize", id);
}

/**
 * @param {SiteIndex} site
 * @param {Entry} entry
 */
export async function loadPage(site, entry) {
  const [record, parts] = await Promise.all([loadRecord(site, entry), loadParts(site, entry)]);
  const text = new CodePoints(parts.flatMap(part => part[5].map(([lines]) => lines)).join("\n"));
  let end = 0;
  /** @type {Section[]} */
  const sections = record.sections.map(([name, level, anchors, pieces]) => {
    let markdown = String(pieces[0]);
    for (let at = 1; at < pieces.length; at += 3) {
      const start = end + Number(pieces[at]);
      end = start + Number(pieces[at + 1]);
      markdown += text.slice(start, end) + pieces[at + 2];
    }
    return [name, level, anchors, markdown];
  });
  return { ...record, sections };
}
