// The page as the engine's host.

import { createEngine } from "../../core/engine.js";
import { MANIFEST } from "../../core/format.js";
import { download } from "./download.js";

const HEAD_START_MS = 2000;
/** The site's root, wherever it is being served. */
const root = new URL("..", import.meta.url).href;

/**
 * The manifest, if the page asked for it along with this module.
 * @type {Promise<Response | void> | undefined}
 */
let early;
let isFirstCall = true;

/** @type {Host["load"]} */
async function load(path, { fresh }) {
  if (path === MANIFEST && early) {
    const text = early.then(response => (response?.ok ? response.clone().text() : "")).catch(() => "");
    early = undefined;
    const arrived = await Promise.race([text, new Promise(late => setTimeout(late, HEAD_START_MS))]);
    if (arrived) return arrived;
  }
  return download(root + path, fresh ? "reload" : "default");
}

const engine = createEngine({ load, root });

/**
 * @param {Json} input
 * @param {CallOptions} [options]
 * @param {Promise<Response | void>} [headStart]
 */
export function execute(input, options, headStart) {
  if (isFirstCall) early = headStart;
  isFirstCall = false;
  const signal = options?.signal ?? new AbortController().signal;
  return engine.call(MODULES.kind, TOOL, input, {
    signal,
    page: { url: location.origin + location.pathname }
  });
}
