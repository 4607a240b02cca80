// Opens the search dialog, and fetches its code on first use. The dialog is already in the page, so
// it takes what is typed while that code is on its way.

const box = /** @type {HTMLElement} */ (document.querySelector(".webmcp-search"));
const dialog = /** @type {HTMLDialogElement} */ (box.querySelector("dialog"));
const status = /** @type {HTMLElement} */ (box.querySelector("[role=status]"));
let failures = 0;
let started = false;

async function start() {
  if (started) return;
  started = true;
  // A browser remembers a failed import by its address.
  const url = new URL(failures ? `search-box.js?retry=${failures}` : "search-box.js", import.meta.url);
  try {
    (await import(url.href)).attach(box);
  } catch {
    failures++;
    started = false;
    status.textContent = status.dataset.failed ?? "";
  }
}

function open() {
  dialog.showModal();
  dialog.querySelector("input")?.select();
  start();
}

dialog.addEventListener("input", start);
dialog.querySelector("button")?.addEventListener("click", () => dialog.close());
for (const button of document.querySelectorAll("[data-search-open]")) {
  button.addEventListener("click", open);
  button.removeAttribute("hidden");
}
addEventListener("keydown", event => {
  if (event.key?.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey)) return;
  if (event.shiftKey || event.altKey) return;
  event.preventDefault();
  open();
});
if (/Mac|iPhone|iPad/.test(navigator.platform)) box.querySelector("kbd")?.replaceChildren("⌘ K");
