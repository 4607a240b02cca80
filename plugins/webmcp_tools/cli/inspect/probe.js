// Runs before the page's own scripts, to witness what the plugin keeps quiet about. tab.py calls it.
{
  const host = /** @type {any} */ (document).modelContext;
  /** @type {{name: string, reason: string}[]} */
  const refusals = [];
  /** @type {{directive: string, blocked: string, source: string}[]} */
  const violations = [];

  performance.setResourceTimingBufferSize(10_000);

  addEventListener("securitypolicyviolation", event => {
    if (event.disposition !== "enforce") return;
    violations.push({
      directive: event.effectiveDirective,
      blocked: event.blockedURI,
      source: event.sourceFile
    });
  });

  if (host) {
    const registerTool = host.registerTool.bind(host);
    host.registerTool = async (/** @type {{name: string}} */ tool, /** @type {unknown} */ options) => {
      try {
        return await registerTool(tool, options);
      } catch (error) {
        refusals.push({ name: tool?.name, reason: String(error) });
        throw error;
      }
    };
  }

  /** @returns {Promise<any[]>} */
  const entries = async () => host?.getTools().catch(() => []) ?? [];

  const probe = {
    state: () => ({
      secure: isSecureContext,
      has_webmcp: Boolean(host?.getTools && host.executeTool),
      scripts: [...document.scripts].filter(({ src }) => src).map(({ src, outerHTML }) => [src, outerHTML]),
      tokens: [...document.querySelectorAll("meta[http-equiv=origin-trial i]")].map(
        meta => meta.getAttribute("content") ?? ""
      ),
      requested: performance.getEntriesByType("resource").map(({ name }) => name),
      refusals,
      violations
    }),

    tools: async () =>
      (await entries()).map(({ name, title, description, inputSchema, annotations }) => ({
        name,
        title: title ?? "",
        description,
        inputSchema: (typeof inputSchema === "string" ? JSON.parse(inputSchema) : inputSchema) ?? {},
        annotations: annotations ?? {}
      })),

    /**
     * @param {string} name
     * @param {object} input
     */
    async call(name, input) {
      const tool = (await entries()).find(entry => entry.name === name);
      try {
        return await host.executeTool(tool, input);
      } catch (error) {
        return JSON.stringify({ error: `The browser could not run the tool: ${error}` });
      }
    }
  };

  /**
   * JSON both ways, because WebDriver would sort an object's keys.
   * @param {keyof typeof probe} method
   * @param {string} json
   */
  const webmcpProbe = async (method, json) =>
    JSON.stringify((await Reflect.apply(probe[method], probe, JSON.parse(json))) ?? null);
  Object.assign(globalThis, { webmcpProbe });
}
