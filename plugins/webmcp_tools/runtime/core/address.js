/** @param {string} text */
export function unescaped(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/**
 * The same for the ways in which hosts spell one page. index/pages.py does the same.
 * @param {string} address
 */
export const looseKey = address => unescaped(address).replace(/(?:(?:^|\/)index)?\.html?$|\/$/, "");
