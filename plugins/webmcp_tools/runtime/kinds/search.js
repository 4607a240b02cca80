import { defineTool } from "../call.js";
import { searchSite } from "../search/engine.js";
import { withSite } from "../site.js";

export default defineTool((input, call) => withSite(call, site => searchSite(site, input)));
