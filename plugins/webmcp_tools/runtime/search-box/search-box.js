// Search as you type, inside the dialog of webmcp/search.html. Focus stays in the text box, and the
// arrow keys move a mark through the results: the ARIA combobox pattern.

/**
 * @typedef {[start: number, end: number]} Span
 *
 * @typedef {object} Result
 * @property {string} title
 * @property {string} url
 * @property {string} excerpt
 * @property {string} lang
 * @property {string | null} date
 * @property {string | null} section
 * @property {string} [section_id]
 * @property {{title?: Span[], excerpt?: Span[]}} [marks]
 *
 * @typedef {object} Answer
 * @property {number} total
 * @property {Result[]} results
 * @property {number | null} next_offset
 * @property {{[typed: string]: string}} [corrected]
 * @property {string[]} [unmatched]
 *
 * @typedef {{[name: string]: string | undefined}} Words
 */

const PAGE_SIZE = 10;
const TYPING_PAUSE_MS = 60;
// A quicker reply than this needs no "Searching…", which would only flicker.
const PATIENCE_MS = 300;

let failedImports = 0;

async function loadEngine() {
  // A browser remembers a failed import by its address.
  const url = new URL(failedImports ? `search.js?retry=${failedImports}` : "search.js", import.meta.url);
  try {
    return await import(url.href);
  } catch {
    failedImports++;
    return null;
  }
}

/**
 * @param {string} query
 * @param {number} offset
 * @returns {Promise<Answer | null>} null when the engine or its data did not load
 */
async function ask(query, offset) {
  const options = { limit: PAGE_SIZE, offset, highlight: true, typing: !/\s$/.test(query) };
  const reply = await (await loadEngine())?.search(query, options);
  return reply && !reply.error ? reply : null;
}

/**
 * Bring a box to life, starting with whatever has been typed into it.
 * @param {HTMLElement} box
 */
export function attach(box) {
  const dialog = /** @type {HTMLDialogElement} */ (box.querySelector("dialog"));
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const status = /** @type {HTMLElement} */ (box.querySelector("[role=status]"));
  const list = /** @type {HTMLElement} */ (box.querySelector("[role=listbox]"));
  const words = status.dataset;
  const more = element("div", "more", words.more ?? "");

  let turn = 0;
  let selected = -1;
  let nextOffset = 0;
  let settled = Promise.resolve();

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
    if (!query.trim()) return show(words.idle, []);

    list.ariaBusy = "true";
    await new Promise(resolve => setTimeout(resolve, TYPING_PAUSE_MS));
    if (mine !== turn) return;
    const waiting = setTimeout(
      () => mine === turn && status.replaceChildren(words.loading ?? ""),
      PATIENCE_MS
    );
    const answer = await ask(query, offset);
    clearTimeout(waiting);
    if (mine !== turn) return;
    if (!answer) return show(words.failed, []);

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
    settled = search(0);
  }

  /** @param {string} key */
  async function press(key) {
    // A key that follows the typing closely is meant for the results that are still to come.
    const awaited = settled;
    await awaited;
    if (awaited !== settled || !dialog.open) return;
    const count = list.children.length;
    if (!count) return key === "Enter" && refresh();
    if (key === "Enter") return /** @type {HTMLElement} */ (list.children[Math.max(selected, 0)]).click();
    select(key === "ArrowDown" ? (selected + 1) % count : (selected > 0 ? selected : count) - 1);
    list.children[selected].scrollIntoView({ block: "nearest" });
  }

  list.id = "webmcp-search-results";
  input.setAttribute("aria-controls", list.id);
  input.addEventListener("input", refresh);
  input.addEventListener("keydown", event => {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter"].includes(event.key)) return;
    event.preventDefault();
    press(event.key);
  });
  more.addEventListener("click", () => {
    input.focus();
    if (nextOffset) settled = search(nextOffset);
  });
  list.addEventListener("click", ({ target, ctrlKey, metaKey }) => {
    // A result may be on this very page, which the dialog would go on covering.
    if (target !== more && !ctrlKey && !metaKey) dialog.close();
  });
  dialog.addEventListener("mousedown", ({ target }) => target === dialog && dialog.close());

  loadEngine();
  refresh();
}

/**
 * @param {Answer} answer
 * @param {string} query
 * @param {Words} words
 */
function summarise({ total, corrected = {}, unmatched = [] }, query, words) {
  /** @type {(string: string | undefined, value: string) => string} */
  const fill = (string = "", value) => string.replace("{}", () => value);
  if (!total) return fill(words.none, query.trim());

  // Finishing a half-typed word is no news.
  const repairs = Object.entries(corrected).filter(([typed, used]) => !used.startsWith(typed.toLowerCase()));
  const notes = [
    repairs.length && fill(words.corrected, repairs.map(([, used]) => used).join(" ")),
    unmatched.length && fill(words.unmatched, unmatched.join(" "))
  ].filter(Boolean);
  const count = fill(total === 1 ? words.one : words.many, String(total));
  return notes.length ? `${count} · ${notes.join(" ")}` : count;
}

/** @param {Result} result */
function render(result) {
  const { title, excerpt, section, date, lang, marks } = result;
  // An excerpt from the top of a section begins with the heading, which has a line of its own here.
  const heading = `${headingOf(section ?? "")} `;
  const start = excerpt.startsWith(heading) ? heading.length : 0;
  const parts = [
    element("span", "title", ...highlight(title, marks?.title)),
    element("span", "date", date ?? ""),
    element("span", "section", section?.replaceAll(" > ", " › ") ?? ""),
    element("span", "excerpt", ...highlight(excerpt, marks?.excerpt, start))
  ].filter(part => part.textContent);
  for (const part of parts) part.dir = "auto";
  return Object.assign(element("a", "result", ...parts), { href: result.url + fragmentOf(result), lang });
}

/**
 * The section of a repeated heading is named "Parent > Name" or "Name (2)".
 * @param {string} section
 */
function headingOf(section) {
  return section.replace(/^.* > | \(\d+\)$/g, "");
}

/**
 * Where in its page a result is: at the heading's id, or else wherever the browser finds its text.
 * @param {Result} result
 */
function fragmentOf({ section, section_id, excerpt, marks }) {
  if (section_id) return `#${encodeURIComponent(section_id)}`;
  if (!section) return "";

  // The browser goes to the first of these texts that it finds. A repeated heading's text would take
  // it to the wrong one, so the matching passage comes before that.
  const name = headingOf(section);
  const passage = excerpt.slice(marks?.excerpt?.[0]?.[0] ?? 0).match(/[\p{L}\p{N}]+(?: [\p{L}\p{N}]+){1,4}/u);
  const texts = name === section ? [section] : [section, ...(passage ?? []), name];
  const directives = texts.map(text => `text=${encodeURIComponent(text).replaceAll("-", "%2D")}`);
  return `#:~:${directives.join("&")}`;
}

/**
 * @param {string} text
 * @param {Span[]} spans in order
 * @param {number} position where in the text to begin
 */
function highlight(text, spans = [], position = 0) {
  const nodes = [];
  for (const [start, end] of spans) {
    if (end <= position) continue;
    const from = Math.max(start, position);
    nodes.push(text.slice(position, from), element("mark", "match", text.slice(from, end)));
    position = end;
  }
  return [...nodes, text.slice(position)];
}

/**
 * @param {string} tag
 * @param {string} part
 * @param {...(Node | string)} children
 */
function element(tag, part, ...children) {
  const node = document.createElement(tag);
  node.className = `webmcp-search-${part}`;
  node.append(...children);
  return node;
}
