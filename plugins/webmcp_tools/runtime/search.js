// webmcp/search.js: the site's search for people, in any browser.

import { defineTool } from "./call.js";
import { searchSite } from "./search/engine.js";
import { withSite } from "./site.js";

const execute = defineTool((input, call) => withSite(call, site => searchSite(site, input)));

/**
 * Resolves to the reply of the `search` kind, or to `{error}`.
 * @param {string} query
 * @param {object} [options] The kind's other parameters, and `highlight` and `typing`.
 */
export const search = (query, options) => execute({ ...options, query });
