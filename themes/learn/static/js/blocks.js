/* Gives code blocks a copy button, and lets the keyboard reach a block that scrolls. */

for (const block of document.querySelectorAll(".prose pre:not(.linenos *)")) addCopyButton(block);

const resizes = new ResizeObserver(entries => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
for (const block of document.querySelectorAll(".prose :is(pre, table, div.math)")) resizes.observe(block);

/** @param {Element} block */
function codeOf(block) {
  const copy = /** @type {Element} */ (block.cloneNode(true));
  for (const number of copy.querySelectorAll(".linenos, .lineno, .ln")) number.remove();
  return (copy.textContent ?? "").replace(/^\n+|\n+$/g, "");
}

/** @param {Element} block */
function addCopyButton(block) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector("template#copy-button"));
  const button = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  const label = button.textContent;
  let timer = 0;

  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(codeOf(block));
      button.textContent = button.dataset.copied ?? "";
    } catch {
      /* The clipboard is closed to plain http, and a reader may refuse it. */
      getSelection()?.selectAllChildren(block);
      button.textContent = button.dataset.failed ?? "";
    }
    clearTimeout(timer);
    timer = setTimeout(() => button.replaceChildren(label ?? ""), 2500);
  });

  const frame = Object.assign(document.createElement("div"), { className: "code-block" });
  block.replaceWith(frame);
  frame.append(block, button);
}
