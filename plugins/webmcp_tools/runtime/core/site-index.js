// One build's index, loaded a file at a time. index/tables.py writes it.

import { FORMAT, MANIFEST } from "./format.js";

class LoadError extends Error {
  stalled = false;
}

/**
 * @param {Host["load"]} load
 * @param {string} path
 * @param {boolean} fresh
 */
async function loadJson(load, path, fresh) {
  try {
    return JSON.parse(await load(path, { fresh }));
  } catch (/** @type {Json} */ error) {
    const cause = error instanceof SyntaxError ? "the host sent something else" : error.message;
    const failure = new LoadError(`The site's index did not download (${cause}). Try again.`);
    throw Object.assign(failure, { stalled: error.name === "TimeoutError" });
  }
}

export class SiteIndex {
  /** @type {Map<string, Promise<Json>>} */
  #files = new Map();
  /** A cache may hold the broken answer for these. */
  #failed = new Set();

  /**
   * @param {Manifest} manifest
   * @param {Host["load"]} load
   */
  constructor(manifest, load) {
    this.manifest = manifest;
    this.load = load;
  }

  /**
   * @template [T=Json]
   * @param {string} table
   * @param {string | number} key
   * @param {(json: Json) => T} [prepare] Runs once; its result is what is kept.
   * @returns {Promise<T>}
   */
  file(table, key, prepare) {
    const path = `${this.manifest.data}${table}-${key}.json`;
    let file = this.#files.get(path);
    if (!file) {
      file = loadJson(this.load, path, this.#failed.has(path)).then(prepare);
      file.catch(() => this.#failed.add(path) && this.#files.delete(path));
      this.#files.set(path, file);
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

export class IndexSource {
  /** @type {SiteIndex | undefined} */
  #current;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** @param {Host["load"]} load */
  async #open(load) {
    const manifest = await loadJson(load, MANIFEST, true);
    if (manifest?.format !== FORMAT) {
      throw new Error("The site's index has another format version than this page's code. Reload the page.");
    }
    return new SiteIndex(manifest, load);
  }

  /**
   * Do some work on the index. If a deploy has taken its files away, do it again on the new one.
   * @template T
   * @param {(index: SiteIndex) => Promise<T>} work
   * @param {CallOptions} options
   */
  async withIndex(work, { load = this.host.load }) {
    this.#current ??= await this.#open(load);
    const index = this.#current;
    index.load = load;
    try {
      return await work(index);
    } catch (error) {
      if (!(error instanceof LoadError) || error.stalled) throw error;
      const latest = await this.#open(load);
      if (latest.manifest.data === index.manifest.data) throw error;
      this.#current = latest;
      return work(latest);
    }
  }
}
