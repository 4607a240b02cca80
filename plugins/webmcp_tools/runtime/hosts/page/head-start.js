// Goes before register.js on pages with a tool that has `head_start`. The first call then fetches the
// manifest along with the tool's code, and not a round trip after it.

/** @type {Promise<Response | void> | undefined} */
let manifest;
const manifestUrl = new URL("site.json", /** @type {HTMLScriptElement} */ (document.currentScript).src);

// biome-ignore lint/correctness/noUnusedVariables: the entries of TOOLS name it
const fetchManifest = () => (manifest ??= fetch(manifestUrl, { cache: "no-store" }).catch(() => {}));
