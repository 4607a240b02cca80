import { defineTool } from "../call.js";
import { findRows } from "../keywords.js";

const MAX_RESULTS = 10;

export default defineTool(async ({ keyword }, call) => {
  const rows = await findRows(call, keyword, MAX_RESULTS);
  return rows.map(({ fields: [title], slug, date, excerpt }) => ({ title, slug, date, excerpt }));
});
