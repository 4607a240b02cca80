/** @type {Kind["run"]} */
export async function run(input, { tool, signal, root, page }) {
  const module = await page?.importModule(new URL(tool.options.module, root).href);
  if (typeof module.default !== "function") throw new Error("The tool's module exports no default function.");
  signal?.throwIfAborted();
  return module.default(input, { signal, root });
}
