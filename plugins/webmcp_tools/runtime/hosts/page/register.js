// Registers the page's tools. Their code waits for the first call, because these bytes are budgeted.

const { host } = /** @type {HTMLScriptElement & { host: Required<ModelContext> }} */ (document.currentScript);
const STOP = "webmcp:stop";

// An earlier run of this script gives up its tools.
dispatchEvent(new Event(STOP));

TOOLS.map(async ([tool, reply, early, file]) => {
  const { name } = tool;
  const stop = new AbortController();
  // A browser remembers a failed import, and a cache may too, so each new try needs a new address.
  let url = `./tool-${file ?? name}.js?${VERSION}`;
  /** @type {Json} */
  let code;

  tool.execute = async (input, call) => {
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
      const site = early?.();
      code ??= await Promise.race([
        import(url).catch(() => import(url + start)),
        new Promise(late => setTimeout(late, 12e3))
      ]);
      result = await code.default(input, call, site);
    } catch {
      url += 0;
    }
    dispatchEvent(
      new CustomEvent("webmcp:call", {
        detail: { tool: name, ok: !(result?.error || result?.isError), ms: performance.now() - start }
      })
    );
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
