import { looseKey } from "../../runtime/core/address.js";
import { fillForm } from "./fill.js";

const NOT_SENT = "Nothing has been sent or stored: the visitor has to check the form and press send.";
/** Servers refuse a request line of 8 kB, which 900 Chinese characters fill. A fragment is never sent. */
const MAX_ADDRESS_BYTES = 8000;
/** A caller within the page goes with it, and on a busy machine a fast navigation can overtake the reply. */
const REPLY_GRACE_MS = 150;

/** @type {Kind["run"]} */
export function run(input, { tool, root }) {
  /** @type {PrefillForm} */
  const form = tool.options.form;
  /** @type {[string, string][]} */
  const values = Object.entries(input).filter(([name, value]) => form.fields.includes(name) && value.trim());
  const names = values.map(([name]) => name);
  const url = new URL(tool.options.url, root);

  if (looseKey(url.pathname) === looseKey(location.pathname)) {
    // Loading the page again would lose what the visitor has typed.
    const skipped = fillForm(form, new Map(values));
    const filled = names.filter(name => !skipped.has(name));
    return [
      "The form is open.",
      names.length ? "" : "No values were given, so there is no draft.",
      filled.length ? `The draft has the given ${filled.join(", ")}.` : "",
      ...[...skipped].map(([name, reason]) => `Not filled in: ${name}, as ${reason}.`),
      NOT_SENT
    ]
      .filter(Boolean)
      .join(" ");
  }

  /** @param {[string, string][]} pairs */
  const encode = pairs => String(new URLSearchParams(pairs)).replaceAll("+", "%20");
  const fixed = Object.entries(form.query);
  const whole = encode([...fixed, ...values]);
  const isInQuery = form.carry === "query" && url.href.length + whole.length < MAX_ADDRESS_BYTES;
  url.search = isInQuery ? whole : encode(fixed);
  url.hash = isInQuery ? "" : encode(values);
  setTimeout(() => location.assign(url), REPLY_GRACE_MS);
  const draft = names.length
    ? `with a draft of the given ${names.join(", ")}`
    : "empty, as no values were given";
  return `The form at ${url.origin + url.pathname} is opening ${draft}. ${NOT_SENT}`;
}
