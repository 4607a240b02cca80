/** Usage: node write-index.js PEER default|tuned PAGES OUTPUT */
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";

/** @typedef {{id: string, title: string, text: string}} Page */

const [peer, settings, input, output] = argv.slice(2);
const { build } = await import(`./${peer}.js`);
/** @type {Page[]} */
const pages = JSON.parse(readFileSync(input, "utf8"));
// An excerpt around the match would take the whole text, so these peers get off with the page's start.
const hits = pages.map(({ id, title, text }) => ({ url: `${id}.html`, title, excerpt: text.slice(0, 160) }));
writeFileSync(output, JSON.stringify({ index: build(pages, settings === "tuned"), hits }));
