import { defineTool, ROOT, tool } from "../call.js";
import { withSite } from "../site.js";

export default defineTool(async (_, call) => {
  const overview = structuredClone(await withSite(call, site => site.file("tool", tool.name)));
  for (const each of [overview, ...overview.pages]) each.url = ROOT + each.url;
  return overview;
});
