// Runs on a prefill destination in any browser: moves a draft from the address into the form.

import { fillForm } from "./fill.js";

const RETRY_MS = 250;
const RETRIES = 20;

/**
 * A form may still be fading in, or waiting for a script to draw it.
 * @param {PrefillForm} form
 * @param {Map<string, string>} values
 */
function fillWhenSeen(form, values, retries = RETRIES) {
  if (!fillForm(form, values).length && retries)
    setTimeout(fillWhenSeen, RETRY_MS, form, values, retries - 1);
}

function takeDraft() {
  const url = new URL(location.href);
  const fragment = new URLSearchParams(url.hash.slice(1));
  const offers = OPTIONS.flatMap(form => {
    const fixed = Object.entries(form.query);
    const carrier = form.carry === "query" ? url.searchParams : fragment;
    const names = form.fields.filter(name => carrier.get(name));
    const applies = names.length && fixed.every(([name, value]) => url.searchParams.get(name) === value);
    return applies ? { form, carrier, fit: names.length + fixed.length } : [];
  });
  // Of two tools that lead here, the one that explains more of the address is meant.
  const [offer] = offers.sort((a, b) => b.fit - a.fit);
  if (!offer) return;

  const { form, carrier } = offer;
  fillWhenSeen(form, new Map(carrier));
  for (const name of form.fields) carrier.delete(name);
  if (carrier === fragment) url.hash = String(fragment);
  history.replaceState(history.state, "", url);
}

// The page's own scripts should be listening by the time that `input` fires.
if (document.readyState === "complete") takeDraft();
for (const type of ["DOMContentLoaded", "load", "hashchange"]) addEventListener(type, takeDraft);
