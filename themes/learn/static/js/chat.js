/* Keeps the visitor's message over a reload of this tab, refuses a blank one, and sends each once. */

/* After this long with the page still here, the sending was stopped or has stalled. */
const RESEND_AFTER_MS = 15_000;
const KEY = `learn-chat:${location.pathname}`;
const box = /** @type {HTMLTextAreaElement} */ (document.querySelector("form.chat textarea"));
let sentAt = -Infinity;

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    /* Storage is blocked or full, and the form works without it. */
  }
}

function check() {
  box.setCustomValidity(box.value.trim() ? "" : (box.dataset.blank ?? ""));
  sentAt = -Infinity;
}

withStorage(storage => {
  box.value ||= storage.getItem(KEY) ?? "";
});
addEventListener("pageshow", check);
box.addEventListener("input", ({ isTrusted }) => {
  check();
  /* A prefill tool says that it stores nothing, so its draft is kept only once the visitor writes in it. */
  if (isTrusted)
    withStorage(storage => (box.value ? storage.setItem(KEY, box.value) : storage.removeItem(KEY)));
});
box.form?.addEventListener("submit", event => {
  if (RESEND_AFTER_MS > event.timeStamp - sentAt) return event.preventDefault();
  sentAt = event.timeStamp;
  withStorage(storage => storage.removeItem(KEY));
});
