import { findRows } from "../../runtime/core/keywords.js";

/** @param {string} summary */
const withPlainDashes = summary =>
  summary.replaceAll("\u2014", " - ").replaceAll("\u2013", "-").replace(/\s+/g, " ").trim();

/** @type {Kind["run"]} */
export async function run({ query, limit }, call) {
  const { tool, root } = call;
  const rows = await findRows(call, query, limit);
  const matches = rows.map(({ fields: [title, , summary], url }) =>
    [title, root + url, withPlainDashes(summary)].join("\n")
  );
  const advice = tool.siblings.search ? `, or search the whole text with ${tool.siblings.search}` : "";
  return matches.join("\n\n") || `No title, tag or summary matches. Try other words${advice}.`;
}
