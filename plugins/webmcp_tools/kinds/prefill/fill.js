// Put a draft into a form, without touching what the visitor typed or cannot see.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

export const NO_BOX = "the page shows no such box";
const TAKEN = "it already has a value";
/** In pixels. */
const TINY = 5;
const NEVER_FILLED = /^(hidden|password|file|submit|reset|button|image|checkbox|radio)$/;

/**
 * Spam traps are hidden in many ways, and filling one gets the visitor's message thrown away.
 * @param {Control} control
 */
function isSeen(control) {
  const box = control.getBoundingClientRect();
  const [left, right] = [box.left + scrollX, box.right + scrollX];
  const isRightToLeft = getComputedStyle(document.body).direction === "rtl";
  const isAside = isRightToLeft
    ? left >= innerWidth || right < -innerWidth
    : right <= 0 || left > 2 * innerWidth;
  const isShown = control.checkVisibility?.() !== false && getComputedStyle(control).visibility === "visible";
  if (!isShown || isAside || box.bottom + scrollY <= 0 || Math.min(box.width, box.height) < TINY)
    return false;

  for (let /** @type {Element | null} */ each = control; each; each = each.parentElement) {
    const { opacity, overflow, clip, clipPath, position } = getComputedStyle(each);
    const isTiny = Math.min(each.clientWidth, each.clientHeight) < TINY;
    const isCutOff = isTiny && overflow !== "visible" && each !== document.body;
    const isClipped = /^rect\([01]px, [01]px, [01]px/.test(clip) || /^inset\((50|100)%\)/.test(clipPath);
    const isPinnedBelow = position === "fixed" && each.getBoundingClientRect().top >= innerHeight;
    if (opacity === "0" || isCutOff || isClipped || isPinnedBelow) return false;
  }
  return true;
}

/** @param {Control} control */
const takesText = control => control.matches("input, textarea, select") && !NEVER_FILLED.test(control.type);

/** @param {Control} control */
const isUsable = control =>
  !control.matches(":disabled, [readonly], [inert] *, [aria-hidden=true], [aria-hidden=true] *") &&
  isSeen(control);

/**
 * @param {Control} control
 * @param {string} text
 * @returns {string | undefined} Why the control cannot take the text, if so.
 */
function put(control, text) {
  const typed = control.value;
  let value = text;
  if (control instanceof HTMLTextAreaElement) {
    // Going back and forward, or a repeated call, must not write the draft twice.
    if (`\n${typed}\n`.includes(`\n${text.replace(/\r\n?/g, "\n")}\n`)) return;
    value = typed + (typed && !typed.endsWith("\n") ? "\n" : "") + text;
  } else if (control instanceof HTMLSelectElement) {
    const options = [...control.options];
    const choices = options.filter(each => each.value && !each.disabled);
    const option =
      choices.find(each => each.value === text) ??
      choices.find(each => [each.value, each.text].some(name => name.toLowerCase() === text.toLowerCase()));
    if (!option) return `it takes one of ${JSON.stringify(choices.map(each => each.text))}`;
    const isUntouched =
      options.every(each => each.selected === each.defaultSelected) || !control.selectedIndex;
    if (!isUntouched) return option.selected ? undefined : TAKEN;
    value = option.value;
  } else if (typed) return typed === text ? undefined : TAKEN;
  else value = text.replace(/\s*[\r\n]\s*/g, " ");
  control.value = value;
  if (!control.value) return `it takes only a valid ${control.type === "date" ? "YYYY-MM-DD" : control.type}`;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * A page may have several forms with an `email`. The one that has most of our fields is meant.
 * @param {Iterable<Element>} elements
 * @param {string[]} fields
 */
function pickControl(elements, fields) {
  const controls = /** @type {Control[]} */ ([...elements]).filter(takesText);
  const fit = (/** @type {Control} */ { form }) =>
    fields.filter(name => form?.elements.namedItem(name)).length;
  const bestFit = Math.max(...controls.map(fit));
  return controls.find(control => fit(control) === bestFit && isUsable(control));
}

/**
 * @param {PrefillForm} form
 * @param {Map<string, string>} values
 * @returns {Map<string, string>} The names of the values that are not in the form, each with the reason.
 */
export function fillForm({ fields, compose }, values) {
  const given = fields.filter(name => values.get(name)?.trim());
  /** @type {[names: string[], candidates: Iterable<Element>, text: string][]} */
  let drafts = given.map(name => [[name], document.getElementsByName(name), `${values.get(name)}`]);
  if (compose && given.length) {
    const label = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
    const lines = given.map(name => `${label(name)}: ${values.get(name)}`);
    drafts = [[given, document.querySelectorAll(compose), lines.join("\n")]];
  }

  const skipped = new Map();
  const forms = new Set();
  for (const [names, candidates, text] of drafts) {
    const control = pickControl(candidates, fields);
    const reason = control ? put(control, text) : NO_BOX;
    if (reason) for (const name of names) skipped.set(name, reason);
    else forms.add(control?.form ?? control);
  }
  for (const form of forms) {
    form.toggleAttribute("data-webmcp-draft", true);
    form.dispatchEvent(new Event("webmcp:prefill", { bubbles: true }));
  }
  return skipped;
}
