// Runs on a prefill destination in any browser: moves a draft from the address into the form.

import { fillForm } from "./fill.js";

const takeDraft = () => {
  const url = new URL(location.href);
  const fragment = new URLSearchParams(url.hash.slice(1));
  // Of two tools that lead here, the one that asks more of the address is tried first.
  const forms = OPTIONS.sort((a, b) => Object.keys(b.query).length - Object.keys(a.query).length);
  /** @type {[PrefillForm, URLSearchParams, string[]][]} */
  const offers = forms
    .filter(form => Object.entries(form.query).every(([name, value]) => url.searchParams.get(name) === value))
    .map(form => {
      const carrier = form.carry === "query" ? url.searchParams : fragment;
      return [form, carrier, form.fields.filter(name => carrier.has(name))];
    });
  const [form, carrier, names] = offers.sort((a, b) => b[2].length - a[2].length)[0] ?? [];
  if (!names?.length) return;

  fillForm(form, new Map(carrier));
  for (const name of names) carrier.delete(name);
  if (carrier === fragment) url.hash = String(fragment);
  history.replaceState(history.state, "", url);
};

// The page's own scripts should be listening by the time that `input` fires.
if (document.readyState === "complete") takeDraft();
for (const type of ["DOMContentLoaded", "load", "hashchange"]) addEventListener(type, takeDraft);
