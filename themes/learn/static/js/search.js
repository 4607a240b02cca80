/* Stands in for the plugin's search-open.js until search is first wanted, so that reading a page fetches
   nothing for it. The dialog opens at once, and takes what is typed while that script is on its way. */

const box = /** @type {HTMLElement | null} */ (document.querySelector(".webmcp-search"));
const dialog = box?.querySelector("dialog");
const relieved = new AbortController();
const { signal } = relieved;
let tries = 0;

/** @param {Event} event */
async function handOver(event) {
  if (!box || !dialog) return;
  event.preventDefault();
  dialog.showModal();
  /* A browser remembers a failed import by its address. */
  const query = `?${box.dataset.version}${"&".repeat(tries++)}`;
  const folder = new URL(box.dataset.folder ?? "", document.baseURI);
  const href = `${folder}search-box.css${query}`;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
  try {
    await import(`${folder}search-open.js${query}`);
    relieved.abort();
  } catch {
    const status = dialog.querySelector("p");
    status?.replaceChildren(status.dataset.failed ?? "");
    dialog.addEventListener("input", handOver, { once: true, signal });
  }
}

dialog?.querySelector("button")?.addEventListener("click", () => dialog.close(), { signal });
for (const button of document.querySelectorAll("[data-search-open]")) {
  button.addEventListener("click", handOver, { signal });
  button.removeAttribute("hidden");
}
addEventListener(
  "keydown",
  event => {
    if (/^k$/i.test(event.key) && (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey)
      handOver(event);
  },
  { signal }
);
if (/Mac|iP/.test(navigator.platform)) box?.querySelector("kbd")?.replaceChildren("⌘ K");
