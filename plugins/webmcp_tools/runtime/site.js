// One build's index, downloaded a file at a time. index/tables.py writes it.

import { ROOT } from "./call.js";
import { DownloadError, download } from "./download.js";

const HEAD_START_MS = 2000;

export class Site {
  /** @type {Map<string, Promise<Json>>} */
  #files = new Map();

  /** @param {Manifest} manifest */
  constructor(manifest) {
    this.manifest = manifest;
  }

  /**
   * @template [T=Json]
   * @param {string} table
   * @param {string | number} key
   * @param {(json: Json) => T} [prepare] Runs once; its result is what is kept.
   * @returns {Promise<T>}
   */
  file(table, key, prepare) {
    const url = `${ROOT}${this.manifest.data}${table}-${key}.json`;
    let file = this.#files.get(url);
    if (!file) {
      file = download(url).then(prepare);
      file.catch(() => this.#files.delete(url));
      this.#files.set(url, file);
    }
    return file;
  }

  /**
   * @param {"sets" | "reading" | "spelling"} table
   * @param {string} key
   * @returns {Promise<Json>}
   */
  async lookUp(table, key) {
    let hash = 0x811c9dc5;
    for (const byte of new TextEncoder().encode(key)) hash = Math.imul(hash ^ byte, 0x01000193) >>> 0;
    return (await this.file(table, hash % this.manifest[table], rows => new Map(rows))).get(key);
  }
}

/** @type {Promise<Site> | undefined} */
let current;

/** @param {Promise<Response | void>} [headStart] */
async function openSite(headStart) {
  const early = await Promise.race([
    headStart?.then(response => response?.clone().json()).catch(() => {}),
    new Promise(late => setTimeout(late, HEAD_START_MS))
  ]);
  // No cache may keep the manifest: it is the one file whose name outlives a deploy.
  const manifest = early?.format === FORMAT ? early : await download(`${ROOT}webmcp/site.json`, "no-store");
  if (manifest?.format !== FORMAT) {
    throw new Error("The site's index has another format version than this page's code. Reload the page.");
  }
  return new Site(manifest);
}

/**
 * Do some work on the index. If a deploy has taken its files away, do it again on the new one.
 * @template T
 * @param {{ headStart?: Promise<Response | void> }} call
 * @param {(site: Site) => Promise<T>} work
 */
export async function withSite({ headStart }, work) {
  current ??= openSite(headStart);
  const site = await current.catch(error => {
    current = undefined;
    throw error;
  });
  try {
    return await work(site);
  } catch (error) {
    if (!(error instanceof DownloadError) || error.stalled) throw error;
    const latest = await openSite();
    if (latest.manifest.data === site.manifest.data) throw error;
    current = Promise.resolve(latest);
    return work(latest);
  }
}
