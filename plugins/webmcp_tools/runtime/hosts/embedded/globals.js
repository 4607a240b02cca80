// What the engine needs of the web platform and QuickJS lacks. It runs before the engine's modules.
// A parser on the Python side would do too, but a script that can call Python cannot have a time limit.

import { SearchParams, Url } from "./url.js";

class Utf8Encoder {
  encode(text = "") {
    return Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), byte => byte.charCodeAt(0));
  }
}

Object.assign(globalThis, { URL: Url, URLSearchParams: SearchParams, TextEncoder: Utf8Encoder });
