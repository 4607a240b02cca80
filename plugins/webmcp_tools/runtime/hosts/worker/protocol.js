// MCP's Streamable HTTP without sessions or streams: one message in, and one JSON response out.

import { FORMAT } from "../../core/format.js";
import { isObject } from "../../core/input.js";
import { callTool, INVALID_PARAMS, listTools, refusal, serialise } from "../mcp.js";
import { readText } from "./body.js";

/**
 * @import { Outcome } from "../mcp.js"
 * @import { OpenSite } from "./upstream.js"
 */

const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;
const METHOD_NOT_FOUND = -32601;
const HEADER_MISMATCH = -32020;
const UNSUPPORTED_VERSION = -32022;

/** The revisions that begin with `initialize`, newest first. */
const HANDSHAKE_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const STATELESS_VERSION = "2026-07-28";
const META = "io.modelcontextprotocol/";
const MAX_BODY_KB = 64;
const LINGER_MS = 1000;

/** The site is public and a request carries no credentials, so any page may ask. */
const CORS = { "Access-Control-Allow-Origin": "*" };
const METHODS = "POST, OPTIONS";
const CACHE_HINT = { ttlMs: 0, cacheScope: "public" };
const serverInfo = { name: "pelican-webmcp", title: SITE.name, version: String(FORMAT) };

/**
 * @param {number} status
 * @param {string | number | null} id
 * @param {Outcome} outcome
 * @param {Record<string, string>} [headers]
 */
const respond = (status, id, outcome, headers) =>
  new Response(serialise({ jsonrpc: "2.0", id, ...outcome }), {
    status,
    headers: { ...CORS, "Content-Type": "application/json", ...headers }
  });

/**
 * @param {Request} request
 * @param {OpenSite} site
 */
export async function answerMcp(request, site) {
  if (request.method === "OPTIONS") {
    const headers = {
      ...CORS,
      "Access-Control-Allow-Methods": METHODS,
      "Access-Control-Allow-Headers": request.headers.get("Access-Control-Request-Headers") ?? "*",
      "Access-Control-Max-Age": "86400"
    };
    return new Response(null, { status: 204, headers });
  }
  if (request.method !== "POST") {
    const advice = "This is an MCP server. Give its address to an MCP client, which sends POST requests.";
    return respond(405, null, refusal(INVALID_REQUEST, advice), { Allow: METHODS });
  }
  const body = await readText(request, { bytes: MAX_BODY_KB * 1000 });
  if (body === null) {
    // A client that is cut off while it sends would see a broken connection, and not the reason.
    const discarded = request.body?.pipeTo(new WritableStream()).catch(() => {});
    await Promise.race([discarded, new Promise(late => setTimeout(late, LINGER_MS))]);
    return respond(413, null, refusal(INVALID_REQUEST, `The body is over ${MAX_BODY_KB} kB.`));
  }
  let message;
  try {
    message = JSON.parse(body);
  } catch {
    return respond(400, null, refusal(PARSE_ERROR, "The body is not JSON."));
  }
  return answerMessage(message, request.headers, site);
}

/**
 * @param {Json} message
 * @param {Headers} headers
 * @param {OpenSite} site
 */
async function answerMessage(message, headers, site) {
  const { jsonrpc, id, method, result, error } = message ?? {};
  const params = message?.params ?? {};
  const hasId = typeof id === "string" || Number.isInteger(id);
  const isCall = jsonrpc === "2.0" && typeof method === "string" && isObject(params);
  const isResponse = jsonrpc === "2.0" && method === undefined && (result ?? error);
  if (isResponse || (isCall && id === undefined)) return new Response(null, { status: 202, headers: CORS });
  if (!isCall || !hasId) {
    return respond(400, hasId ? id : null, refusal(INVALID_REQUEST, "Send one JSON-RPC 2.0 request."));
  }

  const version = params._meta?.[`${META}protocolVersion`] ?? headers.get("MCP-Protocol-Version");
  if (version === null || HANDSHAKE_VERSIONS.includes(version) || method === "initialize") {
    return respond(200, id, await dispatch(method, params, site));
  }
  const fault = statelessFault(version, method, params, headers);
  if (fault) return respond(400, id, fault);
  const outcome = await dispatch(method, params, site);
  if (outcome.error) return respond(outcome.error.code === METHOD_NOT_FOUND ? 404 : 200, id, outcome);
  const stamp = { resultType: "complete", _meta: { [`${META}serverInfo`]: serverInfo } };
  const hint = method === "tools/list" && CACHE_HINT;
  return respond(200, id, { result: { ...outcome.result, ...hint, ...stamp } });
}

/**
 * With no handshake, each request says who asks, and repeats its gist in headers for proxies to read.
 * @param {Json} version
 * @param {string} method
 * @param {Json} params
 * @param {Headers} headers
 */
function statelessFault(version, method, params, headers) {
  const repeated = {
    "MCP-Protocol-Version": version,
    "Mcp-Method": method,
    ...(method === "tools/call" && { "Mcp-Name": params.name })
  };
  const differing = Object.entries(repeated).find(([name, value]) => value && headers.get(name) !== value);
  if (version !== STATELESS_VERSION) {
    const data = { supported: [STATELESS_VERSION, ...HANDSHAKE_VERSIONS], requested: String(version) };
    return refusal(UNSUPPORTED_VERSION, "Unsupported protocol version.", data);
  }
  const missing = ["protocolVersion", "clientCapabilities"].find(key => !params._meta?.[META + key]);
  if (missing) return refusal(INVALID_PARAMS, `params._meta lacks "${META}${missing}".`);
  return differing && refusal(HEADER_MISMATCH, `The ${differing[0]} header does not match the body.`);
}

/**
 * @param {string} method
 * @param {Json} params
 * @param {OpenSite} site
 * @returns {Promise<Outcome>}
 */
async function dispatch(method, params, { root, engine, load }) {
  const about = {
    capabilities: { tools: { listChanged: false } },
    instructions: `These tools cover the site "${SITE.name}" at ${root}`
  };
  switch (method) {
    case "initialize": {
      const agreed = HANDSHAKE_VERSIONS.find(each => each === params.protocolVersion);
      return { result: { protocolVersion: agreed ?? HANDSHAKE_VERSIONS[0], serverInfo, ...about } };
    }
    case "server/discover":
      return { result: { supportedVersions: [STATELESS_VERSION], ...CACHE_HINT, ...about } };
    case "ping":
      return { result: {} };
    case "tools/list":
      return listTools(engine, load);
    case "tools/call":
      return typeof params.name === "string" && isObject(params.arguments ?? {})
        ? callTool(engine, load, params)
        : refusal(INVALID_PARAMS, '"name" must be the name of a tool, and "arguments" an object.');
    default:
      return refusal(METHOD_NOT_FOUND, "Method not found. This server has only tools.");
  }
}
