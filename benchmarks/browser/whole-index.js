/** An engine that downloads its whole index: one of ../peers/, bundled. */

/**
 * @param {{folder: string, tuned: boolean}} options
 * @returns {import("./driver.js").Search}
 */
export function connect({ folder, tuned }) {
  /** @type {(query: string) => import("./driver.js").Hit[]} */
  let search;
  return async query => {
    if (!search) {
      const [{ open }, { index, hits }] = await Promise.all([
        import(`/${folder}/runtime.js`),
        fetch(`/${folder}/index.json`).then(response => response.json())
      ]);
      const rank = open(index, tuned);
      search = query =>
        rank(query)
          .slice(0, 10)
          .map((/** @type {number} */ page) => hits[page]);
    }
    return search(query);
  };
}
