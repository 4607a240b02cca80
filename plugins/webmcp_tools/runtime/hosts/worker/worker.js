// The file of WEBMCP_WORKER: MCP at `mcp`, Markdown for those who ask, and the site for everybody else.

import { asMarkdown, prefersMarkdown } from "./markdown.js";
import { answerMcp } from "./protocol.js";
import { Upstream } from "./upstream.js";

const NO_SITE = "This worker has no site to read. Bind the output folder as ASSETS, or build with a SITEURL.";

/**
 * @param {Request} request
 * @param {WorkerEnv} [env]
 */
async function route(request, env) {
  const upstream = Upstream.of(request, env);
  if (!upstream) return new Response(NO_SITE, { status: 500 });
  const { address } = upstream;
  const accept = request.headers.get("Accept") ?? "";
  const isReading = request.method === "GET" || request.method === "HEAD";

  const markdown = isReading && prefersMarkdown(accept) && (await asMarkdown(upstream, request.method));
  if (markdown) return markdown;

  if (address.pathname.endsWith("/mcp")) {
    // The site may have a page called mcp, too.
    const page = isReading && !accept.includes("text/event-stream") && (await upstream.forward(request));
    if (page && page.status !== 404) return page;
    const site = await upstream.siteAt(new URL(".", address).href);
    if (site) return answerMcp(request, site);
    if (page) return page;
  }
  return upstream.forward(request);
}

export default { fetch: route };
