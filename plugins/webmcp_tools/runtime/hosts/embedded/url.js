// The part of the URL Standard that the engine uses. A host name is only put in lower case, so one in
// Unicode and one in punycode stay apart.

/** RFC 3986, appendix B. It matches any text. */
const PARTS = /^([a-z][a-z\d+.-]*:)?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?$/is;
const HOST_AND_PORT = /^(\[[\da-f:.]+\]|[^\s<>^|:[\]]*)(?::(\d*))?$/i;
/** @type {Record<string, string | undefined>} */
const DEFAULT_PORTS = { "http:": "80", "https:": "443", "ws:": "80", "wss:": "443", "ftp:": "21" };

const UNSAFE_IN_PATH = /[^!-~]|["<>^\x60{|}]/gu;
const UNSAFE_IN_QUERY = /[^!-~]|["#<>']/gu;
const UNSAFE_IN_FRAGMENT = /[^!-~]|["<>\x60]/gu;

/**
 * @param {string} text
 * @param {RegExp} unsafe
 */
const percentEncoded = (text, unsafe) =>
  text.toWellFormed().replace(unsafe, character => {
    const hex = character.charCodeAt(0).toString(16).toUpperCase();
    return character > "\x7f" ? encodeURIComponent(character) : `%${hex.padStart(2, "0")}`;
  });

/** @param {string} path It starts with a slash. */
function withoutDotSegments(path) {
  const kept = [];
  const segments = path.split("/").slice(1);
  for (const [at, segment] of segments.entries()) {
    const dots = segment.replace(/%2e/gi, ".");
    if (dots === "..") kept.pop();
    if (dots !== "." && dots !== "..") kept.push(segment);
    else if (at === segments.length - 1) kept.push("");
  }
  return `/${kept.join("/")}`;
}

/**
 * @param {string} authority
 * @param {string} protocol
 */
function normalAuthority(authority, protocol) {
  const at = authority.lastIndexOf("@") + 1;
  const [, name, digits] = HOST_AND_PORT.exec(authority.slice(at)) ?? [];
  const port = digits ? String(Number(digits)) : DEFAULT_PORTS[protocol];
  if (!name || Number(port) > 65535) throw new TypeError("Invalid URL");
  return authority.slice(0, at) + name.toLowerCase() + (port === DEFAULT_PORTS[protocol] ? "" : `:${port}`);
}

export class Url {
  /** @type {string | undefined} */
  #authority;
  #query = "";

  /**
   * @param {string} address
   * @param {string} [base]
   */
  constructor(address, base) {
    const text = address
      .trim()
      .replace(/[\t\n\r]/g, "")
      .replace(/^[^?#]*/, start => start.replaceAll("\\", "/"));
    let [, scheme, authority, path, query, fragment] = /** @type {string[]} */ (PARTS.exec(text));
    const from = base === undefined ? undefined : new Url(base);
    /** @type {string} */
    this.protocol = scheme?.toLowerCase() ?? from?.protocol;
    if (!this.protocol) throw new TypeError("Invalid URL");
    this.#authority = authority;
    if (authority === undefined && from?.protocol === this.protocol) {
      this.#authority = from.#authority;
      query ??= path ? "" : from.#query;
      const folder = from.pathname.slice(0, from.pathname.lastIndexOf("/") + 1);
      if (!path.startsWith("/")) path = path ? folder + path : from.pathname;
    } else if (DEFAULT_PORTS[this.protocol]) {
      this.#authority = normalAuthority(authority ?? "", this.protocol);
    }
    /** @type {string} */
    this.pathname =
      this.#authority === undefined ? path : withoutDotSegments(percentEncoded(path || "/", UNSAFE_IN_PATH));
    this.#query = percentEncoded(query ?? "", UNSAFE_IN_QUERY);
    const start = this.protocol + (this.#authority === undefined ? "" : `//${this.#authority}`);
    /** @type {string} */
    this.href = start + this.pathname + this.#query + percentEncoded(fragment ?? "", UNSAFE_IN_FRAGMENT);
  }

  /**
   * @param {string} address
   * @param {string} [base]
   */
  static canParse(address, base) {
    try {
      return Boolean(new Url(address, base));
    } catch {
      return false;
    }
  }
}
