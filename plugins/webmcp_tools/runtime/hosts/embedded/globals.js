// What the engine needs of the web platform and QuickJS lacks. It runs before the engine's modules.
// A parser on the Python side would do too, but a script that can call Python cannot have a time limit.

import { Url } from "./url.js";

class Utf8Encoder {
  encode(text = "") {
    return Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), byte => byte.charCodeAt(0));
  }
}

const MAX_PATTERNS = 200;
/** @type {Map<string, RegExp>} */
const compiled = new Map();

/**
 * `matchAll` and `split` work on a copy of their pattern, which QuickJS compiles anew each time. With Unicode
 * classes that was most of a search's time. A copy that is given no flags shares the compiled code.
 * @param {RegExp} pattern
 * @param {string} flags
 */
function PatternCopy({ source }, flags) {
  const key = `${flags}/${source}`;
  const pattern = compiled.get(key) ?? new RegExp(source, flags);
  if (compiled.size > MAX_PATTERNS) compiled.clear();
  compiled.set(key, pattern);
  return new RegExp(pattern);
}

Object.defineProperty(RegExp, Symbol.species, { value: PatternCopy });
Object.assign(globalThis, { URL: Url, TextEncoder: Utf8Encoder });
