/* The template folds the menu to suit a phone. This brings out as many more items as fit on the line. */

const row = /** @type {HTMLElement} */ (document.querySelector(".menu > ul"));
const more = /** @type {HTMLElement} */ (row.lastElementChild);
const rest = /** @type {HTMLElement} */ (more.querySelector("[popover]"));
const items = [...rest.querySelectorAll("li:not([data-folded])")];
let fittedWidth = 0;

function fit() {
  /* A phone also resizes as it scrolls, and moving an item would take the focus from it. */
  if (fittedWidth === innerWidth) return;
  fittedWidth = innerWidth;
  more.before(...items);
  more.hidden = !rest.children.length;
  const lineHeight = /** @type {HTMLElement} */ (row.firstElementChild).offsetHeight;
  for (const item of items.toReversed()) {
    if (lineHeight >= row.offsetHeight) break;
    rest.prepend(item);
    more.hidden = false;
  }
}

fit();
addEventListener("resize", fit);
