/* Copies a code block or the page's Markdown, and lets the keyboard reach a block that scrolls. */

const PROMPT = "\0";

for (const block of document.querySelectorAll(".prose pre:not(.linenos *)")) addCopyButton(block);
for (const button of document.querySelectorAll("button")) {
  const address = button.dataset.copyFrom;
  if (address) copyOnClick(button, () => download(address));
}

const resizes = new ResizeObserver(entries => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
for (const block of document.querySelectorAll(".prose :is(pre, table, div.math)")) resizes.observe(block);

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}

/** @param {Element} block */
function codeOf(block) {
  const copy = /** @type {Element} */ (block.cloneNode(true));
  for (const number of copy.querySelectorAll(".linenos, .lineno, .ln")) number.remove();
  for (const prompt of copy.querySelectorAll(".gp")) {
    prompt.replaceWith(prompt.textContent?.endsWith(" ") ? `${PROMPT} ` : PROMPT);
  }
  const code = (copy.textContent ?? "").replace(/^\n+/, "").trimEnd();
  /* Where Pygments marked no prompt, a block that opens with one is a session all the same. */
  const opening = code.split("\n").find(line => line && !line.startsWith("#"));
  const marked = opening?.startsWith("$ ") ? code.replace(/^\$ /gm, `${PROMPT} `) : code;
  return marked.includes(PROMPT) ? commandsOf(marked.split("\n")) : code;
}

/**
 * What was typed in a session: no prompts and no output, but the lines that continue a command.
 * @param {string[]} lines
 */
function commandsOf(lines) {
  const typed = [];
  let hereDocumentEnd = "";
  for (const line of lines) {
    const end = line.lastIndexOf(PROMPT);
    if (end === -1 && !hereDocumentEnd && !typed.at(-1)?.endsWith("\\")) continue;
    const command = end === -1 ? line : line.slice(end + 1).replace(/^ /, "");
    typed.push(command);
    if (command.trim() === hereDocumentEnd) hereDocumentEnd = "";
    hereDocumentEnd ||= command.match(/\x3c{2}-? ?["']?([A-Z]\w*)/)?.[1] ?? "";
  }
  return typed.join("\n");
}

/**
 * @param {HTMLElement} button
 * @param {Function} read Gives the text, or a promise of it.
 * @param {Element} [fallback] What to select instead: the clipboard is closed to plain http, and may be refused.
 */
function copyOnClick(button, read, fallback) {
  const label = button.textContent ?? "";
  let timer = 0;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(await read());
      button.textContent = button.dataset.copied ?? "";
    } catch {
      if (fallback) getSelection()?.selectAllChildren(fallback);
      button.textContent = button.dataset.failed ?? "";
    }
    clearTimeout(timer);
    timer = setTimeout(() => button.replaceChildren(label), 2500);
  });
}

/** @param {Element} block */
function addCopyButton(block) {
  const template = /** @type {HTMLTemplateElement} */ (document.querySelector("template#copy-button"));
  const button = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  copyOnClick(button, () => codeOf(block), block);
  const frame = Object.assign(document.createElement("div"), { className: "code-block" });
  block.replaceWith(frame);
  frame.append(block, button);
}
