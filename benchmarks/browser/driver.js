/** Runs and times queries inside the page. The host serves this folder outside the measured traffic. */

/**
 * @typedef {{url: string, title: string, excerpt: string}} Hit
 * @typedef {(query: string) => Promise<Hit[]>} Search Ten hits at most. The first call loads the engine.
 */

/** @type {Search} */
let search;

/**
 * @param {string} adapter A module of this folder.
 * @param {object} options
 */
export async function connect(adapter, options) {
  search = await (await import(`./${adapter}.js`)).connect(options);
}

/** @param {string[]} queries */
export async function ask(queries) {
  const answers = [];
  for (const query of queries) {
    const start = performance.now();
    const hits = await search(query);
    const ms = performance.now() - start;
    if (hits.some(hit => typeof hit.title !== "string" || typeof hit.excerpt !== "string")) {
      throw new Error(`A hit for "${query}" lacks its title or excerpt.`);
    }
    answers.push({ ms, urls: hits.map(hit => hit.url) });
  }
  return answers;
}

/** @param {string[]} queries */
export async function replies(queries) {
  const found = [];
  for (const query of queries) found.push(await search(query));
  return found;
}
