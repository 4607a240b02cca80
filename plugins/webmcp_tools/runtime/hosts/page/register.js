// Registers the page's tools. Their code waits for the first call, because these bytes are budgeted.

const { host } = /** @type {HTMLScriptElement & { host: Required<ModelContext> }} */ (document.currentScript);
const STOP = "webmcp:stop";

// An earlier run of this script gives up its tools.
dispatchEvent(new Event(STOP));

TOOLS.map(async ([tool, reply, headStart, file]) => {
  const { name } = tool;
  const stop = new AbortController();
  // A browser remembers a failed import, so each new try needs a new address.
  let tries = 0;
  /** @type {Json} */
  let module;

  tool.execute = async (input, options) => {
    const start = performance.now();
    /** @type {Json} */
    let result = reply;
    try {
      /** @type {Json} */ (self)[LAYER].push({
        event: "webmcp_tool_call",
        tool_name: name,
        page_path: location.pathname
      });
    } catch {}
    try {
      const site = headStart?.();
      module ??= await Promise.race([
        import(`./tool-${file ?? name}.js?${VERSION + tries}`),
        new Promise(stalled => setTimeout(stalled, 12e3))
      ]);
      result = await module.default(input, options, site);
    } catch {
      tries++;
    }
    const detail = { tool: name, ok: !(result?.error || result?.isError), ms: performance.now() - start };
    dispatchEvent(new CustomEvent("webmcp:call", { detail }));
    return result;
  };

  // With the controller's own signal among its options, this listener runs only once.
  addEventListener(
    STOP,
    async () => {
      stop.abort();
      try {
        await host.unregisterTool(name);
      } catch {}
    },
    stop
  );
  try {
    await host.registerTool(tool, { signal: stop.signal });
  } catch {}
});
