// Search as you type, inside the dialog of webmcp/search.html. Focus stays in the text box, and the
// arrow keys move a mark through the results: the ARIA combobox pattern.

import { ask, loadEngine, logQuery } from "./ask.js";
import { addressOf } from "./fragment.js";
import { element, partsOf, summarise } from "./present.js";
import { followScheme } from "./scheme.js";

/** @import { Result } from "./ask.js" */

const TYPING_PAUSE_MS = 60;
// A quicker reply than this needs no "Searching…", which would only flicker.
const PATIENCE_MS = 300;
// A person who leaves the results alone for this long has settled on the query.
const SETTLED_MS = 1200;

let boxes = 0;

/**
 * Bring a box to life, starting with whatever has been typed into it.
 * @param {HTMLElement} box
 */
export function attach(box) {
  const dialog = /** @type {HTMLDialogElement} */ (box.querySelector("dialog"));
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const status = /** @type {HTMLElement} */ (box.querySelector("[role=status]"));
  const list = /** @type {HTMLElement} */ (box.querySelector("[role=listbox]"));
  const pageLink = /** @type {HTMLAnchorElement | null} */ (box.querySelector("a.webmcp-search-all"));
  const words = status.dataset;
  const more = element("div", "more", words.more ?? "");

  let turn = 0;
  let selected = -1;
  let nextOffset = 0;
  let answered = Promise.resolve();
  let logShown = () => {};

  /** @param {number} index -1 selects nothing */
  function select(index) {
    list.children[selected]?.setAttribute("aria-selected", "false");
    selected = index;
    list.children[index]?.setAttribute("aria-selected", "true");
    if (index < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[index].id);
  }

  /**
   * @param {string | undefined} message
   * @param {Element[]} options
   */
  function show(message, options) {
    select(-1);
    for (const [index, option] of options.entries()) {
      Object.assign(option, {
        id: `${list.id}-${index}`,
        role: "option",
        tabIndex: -1,
        ariaSelected: "false"
      });
    }
    list.replaceChildren(...options);
    list.hidden = !options.length;
    list.ariaBusy = "false";
    input.ariaExpanded = String(!list.hidden);
    status.textContent = message ?? "";
  }

  /** @param {number} offset 0 for a new query, or where the shown results end */
  async function search(offset) {
    const mine = ++turn;
    const query = input.value;
    if (pageLink) pageLink.search = query.trim() && String(new URLSearchParams({ q: query.trim() }));
    if (!query.trim()) return show(words.idle, []);

    list.ariaBusy = "true";
    await new Promise(resolve => setTimeout(resolve, TYPING_PAUSE_MS));
    if (mine !== turn) return;
    const waiting = setTimeout(
      () => mine === turn && status.replaceChildren(words.loading ?? ""),
      PATIENCE_MS
    );
    const answer = await ask(box, query, { offset, typing: !/\s$/.test(query) });
    clearTimeout(waiting);
    if (mine !== turn) return;
    if (!answer && !offset) return show(words.failed, []);
    if (!answer) {
      // The results so far stay, and so does the option that asks again.
      list.ariaBusy = "false";
      return status.replaceChildren(words.failed ?? "");
    }

    logShown = () => logQuery(box, query, answer);
    setTimeout(() => mine === turn && logShown(), SETTLED_MS);
    const kept = [...list.children].slice(0, offset);
    const { scrollTop } = list;
    nextOffset = answer.next_offset ?? 0;
    show(summarise(answer, query, words), [
      ...kept,
      ...answer.results.map(render),
      ...(nextOffset ? [more] : [])
    ]);
    list.scrollTop = offset ? scrollTop : 0;
    if (offset && list.children[offset]) select(offset);
  }

  function refresh() {
    nextOffset = 0;
    logShown = () => {};
    answered = search(0);
  }

  /** @param {string} key */
  async function press(key) {
    // A key that follows the typing closely is meant for the results that are still to come.
    const awaited = answered;
    await awaited;
    if (awaited !== answered || !dialog.open) return;
    const count = list.children.length;
    if (!count) return key === "Enter" && refresh();
    if (key === "Enter") return /** @type {HTMLElement} */ (list.children[Math.max(selected, 0)]).click();
    select(key === "ArrowDown" ? (selected + 1) % count : (selected > 0 ? selected : count) - 1);
    list.children[selected].scrollIntoView({ block: "nearest" });
  }

  list.id = `webmcp-search-results-${++boxes}`;
  input.setAttribute("aria-controls", list.id);
  input.addEventListener("input", refresh);
  input.addEventListener("keydown", event => {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    press(event.key);
  });
  more.addEventListener("click", () => {
    input.focus();
    if (nextOffset) answered = search(nextOffset);
  });
  list.addEventListener("click", ({ target, ctrlKey, metaKey }) => {
    logShown();
    // A result may be on this very page, which the dialog would go on covering.
    if (target !== more && !ctrlKey && !metaKey) dialog.close();
  });
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => logShown());

  followScheme(box);
  loadEngine(box);
  refresh();
}

/** @param {Result} result */
function render(result) {
  return Object.assign(element("a", "result", ...partsOf(result)), {
    href: addressOf(result),
    lang: result.lang
  });
}
