/** @type {Kind["run"]} */
export async function run(_, { tool, root, withIndex }) {
  const overview = await withIndex(index => index.file("tool", tool.name));
  const pages = overview.pages.map((/** @type {Json} */ page) => ({ ...page, url: root + page.url }));
  return { ...overview, url: root, pages };
}
