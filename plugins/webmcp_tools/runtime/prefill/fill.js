// Put a draft into a form, without touching what the visitor typed or cannot see.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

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
const isFillable = control =>
  control.matches("input, textarea, select") &&
  !control.matches(":disabled, [readonly], [inert] *, [aria-hidden=true], [aria-hidden=true] *") &&
  !NEVER_FILLED.test(control.type) &&
  isSeen(control);

/**
 * @param {Control} control
 * @param {string} text
 * @returns {boolean} Whether the control now holds the text.
 */
function put(control, text) {
  const typed = control.value;
  let value = text;
  if (control instanceof HTMLTextAreaElement) {
    // Going back and forward, or a repeated call, must not write the draft twice.
    if (`\n${typed}\n`.includes(`\n${text.replace(/\r\n?/g, "\n")}\n`)) return true;
    value = typed + (typed && !typed.endsWith("\n") ? "\n" : "") + text;
  } else if (control instanceof HTMLSelectElement) {
    const options = [...control.options];
    const isUntouched =
      options.every(each => each.selected === each.defaultSelected) || !control.selectedIndex;
    const option = options.find(each => !each.disabled && [each.value, each.text].includes(text));
    if (!option || !isUntouched) return false;
    value = option.value;
  } else if (typed) return typed === text;
  else value = text.replace(/\s*[\r\n]\s*/g, " ");
  control.value = value;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return control.value !== "";
}

/**
 * @param {PrefillForm} form
 * @param {Map<string, string>} values
 * @returns {string[]} The names of the values that are now in the form.
 */
export function fillForm({ fields, compose }, values) {
  const given = fields.filter(name => values.get(name)?.trim());
  /** @param {Iterable<Element>} elements */
  const fillable = elements => /** @type {Control[]} */ ([...elements]).filter(isFillable);
  /** @type {[names: string[], candidates: Control[], text: string][]} */
  let drafts = given.map(name => [[name], fillable(document.getElementsByName(name)), `${values.get(name)}`]);
  if (compose && given.length) {
    const label = (/** @type {string} */ name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
    const lines = given.map(name => `${label(name)}: ${values.get(name)}`);
    drafts = [[given, fillable(document.querySelectorAll(compose)), lines.join("\n")]];
  }
  // A page may have several forms with an `email`. The one that has most of our fields is meant.
  const fit = (/** @type {Control} */ { form }) =>
    fields.filter(name => form?.elements.namedItem(name)).length;

  const filled = [];
  const forms = new Set();
  for (const [names, candidates, text] of drafts) {
    const [control] = candidates.sort((a, b) => fit(b) - fit(a));
    if (control && put(control, text)) {
      filled.push(...names);
      forms.add(control.form ?? control);
    }
  }
  for (const form of forms) {
    form.toggleAttribute("data-webmcp-draft", true);
    form.dispatchEvent(new Event("webmcp:prefill", { bubbles: true }));
  }
  return filled;
}
