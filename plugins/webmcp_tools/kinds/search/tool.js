import { searchSite } from "../../runtime/core/search/search.js";

/** @type {Kind["run"]} */
export async function run(input, call) {
  const reply = await call.withIndex(index => searchSite(index, input, call));
  call.page?.logQuery?.({
    source: call.tool.name,
    query: input.query,
    total: reply.total,
    weak: "weak" in reply
  });
  return reply;
}
