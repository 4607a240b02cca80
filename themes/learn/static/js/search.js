/* Opens the plugin's search dialog, and fetches its code and styles on first use. */

const box = document.querySelector(".webmcp-search");
if (box instanceof HTMLElement) connect(box);

/** @param {HTMLElement} box */
function connect(box) {
  const dialog = /** @type {HTMLDialogElement} */ (box.querySelector("dialog"));
  const status = /** @type {HTMLElement} */ (box.querySelector("[role=status]"));
  const folder = new URL(box.dataset.folder ?? "", document.baseURI);
  let failures = 0;
  let started = false;

  async function start() {
    if (started) return;
    started = true;
    /* A browser remembers a failed import by its address. */
    const retry = failures ? `?retry=${failures}` : "";
    const href = `${folder}search-box.css${retry}`;
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
    try {
      (await import(`${folder}search-box.js${retry}`)).attach(box);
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
}
