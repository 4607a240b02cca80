import { looseKey } from "../address.js";
import { defineTool, ROOT, tool } from "../call.js";
import { fillForm } from "../prefill/fill.js";

const NOT_SENT = "Nothing has been sent or stored: the visitor has to check the form and press send.";

export default defineTool(input => {
  /** @type {PrefillForm} */
  const form = tool.options.form;
  /** @type {[string, string][]} */
  const values = Object.entries(input).filter(([name, value]) => form.fields.includes(name) && value.trim());
  const names = values.map(([name]) => name);
  const url = new URL(tool.options.url, ROOT);

  if (looseKey(url.pathname) === looseKey(location.pathname)) {
    // Loading the page again would lose what the visitor has typed.
    const filled = fillForm(form, new Map(values));
    const skipped = names.filter(name => !filled.includes(name));
    return [
      "The form is open.",
      names.length ? "" : "No values were given, so there is no draft.",
      filled.length ? `The draft has the given ${filled.join(", ")}.` : "",
      skipped.length ? `Not filled in (already typed, or no such box): ${skipped.join(", ")}.` : "",
      NOT_SENT
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** @param {[string, string][]} pairs */
  const encode = pairs => String(new URLSearchParams(pairs)).replaceAll("+", "%20");
  url.search = encode([...Object.entries(form.query), ...(form.carry === "query" ? values : [])]);
  url.hash = form.carry === "query" ? "" : encode(values);
  // The reply must be on its way before the page goes.
  setTimeout(() => location.assign(url));
  const draft = names.length
    ? `with a draft of the given ${names.join(", ")}`
    : "empty, as no values were given";
  return `The form at ${url.origin + url.pathname} is opening ${draft}. ${NOT_SENT}`;
});
