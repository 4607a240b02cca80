import { searchSite } from "../../runtime/core/search/engine.js";

/** @type {Kind["run"]} */
export const run = (input, call) => call.withIndex(index => searchSite(index, input, call));
