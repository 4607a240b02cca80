// The heading above a result's match.

/** @import { Result } from "./ask.js" */

/**
 * The section of a repeated heading is named "Parent > Name" or "Name (2)". An excerpt from the top of a
 * section begins with the heading, and `opening` is that beginning.
 * @param {Result} result
 */
export function headingOf({ section, excerpt }) {
  const [, parents = "", name = ""] = section?.match(/^(.* > |)(.*)$/) ?? [];
  const opening = [name, name.replace(/ \(\d+\)$/, "")].find(each =>
    `${excerpt} · `.startsWith(`${each} · `)
  );
  return { parents, name, opening: opening ?? "" };
}
