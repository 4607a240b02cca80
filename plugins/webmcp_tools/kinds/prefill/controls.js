// Which of a form's controls the visitor can use, and how each takes a value.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */
/** @typedef {{ value: string, label: string, isOn: boolean, pick(): Control }} Choice */

const TAKEN = "it already has a value";
/** In pixels. */
const TINY = 5;
/** On a list or a radio button, the value that a draft picked. A later draft may pick another. */
const DRAFTED = "data-webmcp-choice";

/**
 * Spam traps are hidden in many ways, and filling one gets the visitor's message thrown away.
 * @param {Element} control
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

/**
 * A styled radio button is drawn by its label, while the button itself is only kept within the keyboard's reach.
 * @param {Control} control
 */
const isSeenByLabel = control =>
  control.type === "radio" &&
  control.getClientRects().length > 0 &&
  getComputedStyle(control).visibility === "visible" &&
  [...(control.labels ?? [])].some(isSeen);

/** @param {Control} control */
export const isUsable = control =>
  !control.matches(":disabled, [readonly], [inert] *, [aria-hidden=true], [aria-hidden=true] *") &&
  (isSeen(control) || isSeenByLabel(control));

/** @param {Control} control */
function announce(control) {
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

/** @param {string} text */
const collapsed = text => text.trim().replace(/\s+/g, " ");

/**
 * @param {Choice[]} choices
 * @param {string} text
 * @param {boolean} isPickedByVisitor
 */
function choose(choices, text, isPickedByVisitor) {
  const isMeant = (/** @type {string} */ name) => name.toLowerCase() === collapsed(text).toLowerCase();
  const choice =
    choices.find(each => each.value === text) ?? choices.find(each => [each.value, each.label].some(isMeant));
  if (!choice) return `it takes one of ${JSON.stringify(choices.map(each => each.label || each.value))}`;
  if (isPickedByVisitor) return choice.isOn ? undefined : TAKEN;
  const control = choice.pick();
  control.setAttribute(DRAFTED, control.value);
  announce(control);
}

/**
 * @param {HTMLSelectElement} list
 * @param {string} text
 */
function putInList(list, text) {
  const options = [...list.options];
  const enabled = options.filter(option => !option.matches(":disabled"));
  const marked = options.filter(option => option.defaultSelected);
  // A drop-down list with no marked option shows its first.
  const initial = list.multiple || list.size > 1 ? marked : [marked.at(-1) ?? enabled[0]];
  const isPickedByVisitor = [...list.selectedOptions].some(
    option => option.value && !initial.includes(option) && option.value !== list.getAttribute(DRAFTED)
  );
  const choices = enabled
    .filter(option => option.value && !option.hidden)
    .map(({ value, label, selected, index }) => ({
      value,
      label: collapsed(label),
      isOn: selected,
      pick: () => Object.assign(list, { selectedIndex: index })
    }));
  return choose(choices, text, isPickedByVisitor);
}

/**
 * @param {Control} one
 * @param {string} text
 */
function putInRadioGroup(one, text) {
  const named = /** @type {HTMLInputElement[]} */ ([...document.getElementsByName(one.name)]);
  const group = named.filter(radio => radio.type === "radio" && radio.form === one.form);
  const isPickedByVisitor = group.some(
    radio => radio.checked && !radio.defaultChecked && !radio.hasAttribute(DRAFTED)
  );
  const choices = group.filter(isUsable).map(radio => ({
    value: radio.value,
    label: collapsed(radio.labels?.[0]?.textContent ?? radio.getAttribute("aria-label") ?? ""),
    isOn: radio.checked,
    pick() {
      for (const each of group) each.removeAttribute(DRAFTED);
      return Object.assign(radio, { checked: true });
    }
  }));
  return choose(choices, text, isPickedByVisitor);
}

/**
 * @param {Control} control
 * @param {string} text
 * @returns {string | undefined} Why the control cannot take the text, if so.
 */
export function put(control, text) {
  if (control instanceof HTMLSelectElement) return putInList(control, text);
  if (control.type === "radio") return putInRadioGroup(control, text);
  const typed = control.value;
  if (control instanceof HTMLTextAreaElement) {
    // Going back and forward, or a repeated call, must not write the draft twice.
    if (`\n${typed}\n`.includes(`\n${text.replace(/\r\n?/g, "\n")}\n`)) return;
    control.value = typed + (typed && !typed.endsWith("\n") ? "\n" : "") + text;
  } else if (typed) return typed === text ? undefined : TAKEN;
  else control.value = text.replace(/\s+/g, space => (/[\r\n]/.test(space) ? " " : space));
  if (!control.value) return `it takes only a valid ${control.type === "date" ? "YYYY-MM-DD" : control.type}`;
  announce(control);
}
