const LOAD_MS = 10_000;
// A browser remembers a failed import, so each new try needs a new address.
let failures = 0;

/** @param {Call} call */
async function loadModule({ tool, root }) {
  const url = new URL(tool.options.module + (failures ? `-${failures}` : ""), root);
  try {
    return await Promise.race([
      import(url.href),
      new Promise((_, reject) => setTimeout(reject, LOAD_MS, "it stalled"))
    ]);
  } catch (cause) {
    failures++;
    throw new Error(`The tool's module ${url.pathname} did not load (${cause}). Try again.`);
  }
}

/** @type {Kind["run"]} */
export async function run(input, call) {
  const { tool, signal, root } = call;
  const module = await loadModule(call);
  if (typeof module.default !== "function") throw new Error("The tool's module exports no default function.");
  signal?.throwIfAborted();
  const reply = await module.default(input, { signal, root });
  // Going through JSON here turns a reply that no host could send into an error that says why.
  const json = JSON.stringify(reply) ?? "null";
  const isReadyAsText = typeof reply === "string" || Array.isArray(reply?.content);
  return tool.text && !isReadyAsText ? json : JSON.parse(json);
}
