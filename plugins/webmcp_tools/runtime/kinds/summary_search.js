import { defineTool, ROOT, tool } from "../call.js";
import { findRows } from "../keywords.js";

/** @param {string} summary */
const withPlainDashes = summary =>
  summary.replaceAll("\u2014", " - ").replaceAll("\u2013", "-").replace(/\s+/g, " ").trim();

export default defineTool(async ({ query, limit }, call) => {
  const rows = await findRows(call, query, limit);
  const matches = rows.map(({ fields: [title, , summary], url }) =>
    [title, ROOT + url, withPlainDashes(summary)].join("\n")
  );
  const advice = tool.siblings.search ? `, or search the whole text with ${tool.siblings.search}` : "";
  return matches.join("\n\n") || `No title, tag or summary matches. Try other words${advice}.`;
});
