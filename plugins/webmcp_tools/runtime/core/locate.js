// From what an agent calls a page to the document. index/pages.py writes the data.

import { looseKey, unescaped } from "./address.js";
import { documentFilter } from "./filters.js";

/**
 * @import { SiteIndex } from "./site-index.js"
 * @typedef {[name: string, level: number, anchors: string[], markdown: (string | number)[]]} Section
 * @typedef {{ url: string, sections: Section[] }} Page
 * @typedef {{ id: number, url: string, slug: string, parts: number, page?: Page }} Entry
 */

/**
 * What the address may be, relative to the site's root.
 * @param {string} address
 * @param {string} root
 * @param {string} publishedAt The site's own address, which a preview elsewhere also answers to.
 */
function pathsFor(address, root, publishedAt) {
  const path = address.replace(/\?.*/s, "").replace(/(?<=\.html?)\.md$/, "");
  if (!/^(https?:)?\/\//i.test(path)) {
    const underRoot = new URL(root).pathname;
    const bare = path.replace(/^\.?\//, "");
    return path.startsWith(underRoot) ? [path.slice(underRoot.length), bare] : [bare];
  }
  /** @param {string} url */
  const withoutScheme = url => new URL(url, root).href.replace(/^https?:/, "");
  if (!URL.canParse(path, root)) return [];
  const full = withoutScheme(path);
  const roots = [root, publishedAt || root].map(withoutScheme).filter(root => `${full}/`.startsWith(root));
  return roots.map(root => full.slice(root.length));
}

/**
 * @param {SiteIndex} site
 * @param {string} address A URL, a path or a slug.
 * @param {Call} call
 * @returns {Promise<Entry>}
 */
export async function findEntry(site, address, { tool, root }) {
  /** @param {string} path @returns {Promise<Entry[]>} */
  const entriesAt = async path => (await site.lookUp("pages", looseKey(path))) ?? [];
  const paths = pathsFor(address, root, site.manifest.url);
  const [admits, ...found] = await Promise.all([documentFilter(site, tool, {}), ...paths.map(entriesAt)]);

  for (const [at, path] of paths.entries()) {
    const entries = found[at].filter(entry => admits(entry.id));
    /** @type {((entry: Entry) => boolean)[]} */
    const tests = [
      entry => unescaped(entry.url) === unescaped(path),
      entry => entry.slug === address,
      entry => looseKey(entry.url) === looseKey(path)
    ];
    const matches = tests.map(test => entries.filter(test)).find(each => each.length);
    if (!matches) continue;
    if (matches.length > 1) {
      const choices = matches.slice(0, 20).map(entry => root + entry.url);
      throw new Error(`"${address}" names several documents. Pass one as "url": ${choices.join(", ")}`);
    }
    return matches[0];
  }

  const finders = [tool.siblings.search, tool.siblings.list].filter(Boolean).join(" or ");
  throw new Error(
    `"${address.slice(0, 200)}" is not a post or page that this tool can read. ` +
      `Pass a "url" from ${finders || "the site's search or listing"}.`
  );
}
