import { findRows } from "../../runtime/core/keywords.js";

const MAX_RESULTS = 10;

/** @type {Kind["run"]} */
export async function run({ keyword }, call) {
  const rows = await findRows(call, keyword, MAX_RESULTS);
  return rows.map(({ fields: [title], slug, date, excerpt }) => ({ title, slug, date, excerpt }));
}
