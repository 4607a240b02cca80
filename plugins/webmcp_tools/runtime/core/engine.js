// The engine runs tools on one site. Its host supplies the files, and nothing else differs between hosts.

import { checkInput } from "./input.js";
import { IndexSource } from "./site-index.js";

/** @param {string} text */
const asText = text => ({ content: [{ type: "text", text }] });

/**
 * @template T
 * @param {() => Promise<T>} work
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
const unlessCancelled = (work, signal) =>
  new Promise((resolve, reject) => {
    const cancel = () => reject(new Error("The call was cancelled."));
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) cancel();
    else work().then(resolve, reject);
  });

/** @param {Host} host */
export function createEngine(host) {
  const source = new IndexSource(host);
  return {
    /**
     * The tools that need no page, as the site's current build declares them. It throws if they do not load.
     * @param {CallOptions} [options]
     * @returns {Promise<{ definition: ToolDefinition, spec: ToolSpec }[]>}
     */
    offered: (options = {}) => source.withIndex(index => index.file("offered", 0), options),

    /**
     * Checked input goes in, and a reply comes out whatever happens.
     * @param {Kind} kind
     * @param {ToolSpec} tool
     * @param {Json} input
     * @param {CallOptions} [options]
     * @returns {Promise<Json>}
     */
    async call(kind, tool, input, options = {}) {
      /** @type {Call} */
      const call = {
        ...options,
        tool,
        root: host.root,
        stemmer: host.stemmer,
        withIndex: work => source.withIndex(work, options)
      };
      try {
        const work = async () => kind.run(checkInput(tool.schema, input ?? {}, tool.clamped), call);
        const reply = await unlessCancelled(work, options.signal);
        // As a copy, a reply shares nothing with the files that are kept, and any host can send it.
        const json = JSON.stringify(reply) ?? "null";
        if (!tool.text || Array.isArray(reply?.content)) return JSON.parse(json);
        return asText(typeof reply === "string" ? reply : json);
      } catch (error) {
        const message = /** @type {Json} */ (error)?.message ?? error;
        const sentence =
          message && typeof message === "string" ? message : "The tool failed, and gave no reason.";
        return tool.text ? { ...asText(sentence), isError: true } : { error: sentence };
      }
    }
  };
}
