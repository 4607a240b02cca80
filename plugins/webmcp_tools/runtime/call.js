// What surrounds every call: checked input going in, and a reply coming out whatever happens.

import { checkInput } from "./input.js";

export const tool = TOOL;

/** The site's root, wherever it is being served. */
export const ROOT = new URL("..", import.meta.url).href;

/**
 * @typedef {object} Call
 * @property {AbortSignal} signal
 * @property {Promise<Response | void>} [headStart] The manifest, if the page has already asked for it.
 */

/** @param {string} text */
const asText = text => ({ content: [{ type: "text", text }] });

/**
 * @param {(input: Json, call: Call) => Json} run Throws an error whose message a model can act on.
 * @returns {(input: Json, options?: CallOptions, headStart?: Call["headStart"]) => Promise<Json>}
 */
export const defineTool = run => async (input, options, headStart) => {
  try {
    const signal = options?.signal ?? new AbortController().signal;
    const work = async () => run(checkInput(tool.schema, input ?? {}, tool.clamped), { signal, headStart });
    const reply = await new Promise((resolve, reject) => {
      const cancel = () => reject(new Error("The call was cancelled."));
      signal.addEventListener("abort", cancel);
      if (signal.aborted) cancel();
      else work().then(resolve, reject);
    });
    return tool.text && typeof reply === "string" ? asText(reply) : reply;
  } catch (error) {
    const said = /** @type {Json} */ (error)?.message ?? error;
    const sentence = said && typeof said === "string" ? said : "The tool failed, and gave no reason.";
    return tool.text ? { ...asText(sentence), isError: true } : { error: sentence };
  }
};
