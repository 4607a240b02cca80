/**
 * A static host like a good CDN: HTTP/2, gzip and ten minutes of caching. Over HTTP/1.1, Chromium's six
 * connections would turn ten parallel requests into two round trips.
 *
 * Usage: node host.js KEY CERTIFICATE. It prints its port and its key's hash. After that each line of
 * input is a `Mode` to switch to, and is answered with the traffic under the mode before.
 */
import { createHash, X509Certificate } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { extname, join } from "node:path";
import { argv, exit, stdin } from "node:process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

/**
 * @typedef {object} Mode
 * @property {string} root The folder to serve.
 * @property {number} latency Milliseconds before each reply.
 * @property {boolean} lockstep Hold all replies until requests stop coming, then send them together.
 *   The number of such waves is the depth of the chain of requests.
 */

const QUIET_MS = 200;
const HARNESS = "/harness/";
const HARNESS_FOLDER = fileURLToPath(new URL("browser", import.meta.url));
/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json"
};
const HEADERS = {
  "cache-control": "max-age=600",
  // Isolation sharpens performance.now() from 100 to 5 microseconds.
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp"
};

/** @type {Map<string, {body: Uint8Array, headers: object}>} */
const replies = new Map();

/** @param {string} file */
function replyFor(file) {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return replyFor(join(file, "index.html"));
  if (!stats) return { body: new Uint8Array(), headers: { ":status": 404 } };
  const version = `${stats.mtimeMs} ${file}`;
  const reply = replies.get(version) ?? compress(file);
  replies.set(version, reply);
  return reply;
}

/** @param {string} file */
function compress(file) {
  const plain = readFileSync(file);
  const packed = gzipSync(plain);
  const headers = { ...HEADERS, "content-type": TYPES[extname(file)] ?? "application/octet-stream" };
  // Pagefind's files are compressed already.
  return packed.length < plain.length
    ? { body: packed, headers: { ...headers, "content-encoding": "gzip" } }
    : { body: plain, headers };
}

/** @type {Mode} */
let mode = { root: HARNESS_FOLDER, latency: 0, lockstep: false };
/** @type {{bytes: [path: string, count: number][], waves: number}} */
let traffic = { bytes: [], waves: 0 };
/** @type {(() => void)[]} */
const held = [];
let quiet = 0;

/** @param {() => void} send */
function hold(send) {
  const counted = traffic;
  held.push(send);
  clearTimeout(quiet);
  quiet = setTimeout(() => {
    counted.waves += 1;
    for (const release of held.splice(0)) release();
  }, QUIET_MS);
}

/**
 * @param {any} stream
 * @param {Record<string, string>} request
 */
function answer(stream, request) {
  const path = decodeURIComponent(new URL(request[":path"], "https://localhost").pathname);
  const free = path.startsWith(HARNESS);
  const { body, headers } = replyFor(
    free ? join(HARNESS_FOLDER, path.slice(HARNESS.length)) : join(mode.root, join("/", path))
  );
  const send = () => {
    if (stream.closed || stream.destroyed) return;
    stream.respond(headers);
    stream.end(body);
  };
  stream.on("error", () => {}); // A closed tab resets its streams.
  if (free) return send();
  traffic.bytes.push([path, body.length]);
  if (mode.lockstep) hold(send);
  else if (mode.latency) setTimeout(send, mode.latency);
  else send();
}

const [key, cert] = argv.slice(2).map((/** @type {string} */ file) => readFileSync(file));
const server = createSecureServer({ key, cert, maxSessionMemory: 1000 }).on("stream", answer);
await new Promise(listening => server.listen(0, "127.0.0.1", listening));
const publicKey = new X509Certificate(cert).publicKey.export({ type: "spki", format: "der" });
console.log(`${server.address().port} ${createHash("sha256").update(publicKey).digest("base64")}`);

for await (const line of createInterface({ input: stdin })) {
  console.log(JSON.stringify(traffic));
  mode = JSON.parse(line);
  traffic = { bytes: [], waves: 0 };
}
exit();
