// Every visitor downloads this, so it only looks for a host. Its bytes are budgeted.

const { src } = /** @type {HTMLScriptElement} */ (document.currentScript);

const load = () => {
  const host = /** @type {Json[]} */ ([document, navigator])
    .map(owner => owner.modelContext)
    .find(host => typeof host?.registerTool === "function");
  // A frame's tools would join those of the page around it.
  if (host && isSecureContext && /^http/.test(src) && top === self) {
    try {
      const url = src.replace(/js(\?.*)?$/, "tools.js");
      const policy = /** @type {Json} */ (self).trustedTypes?.createPolicy("webmcp", {
        createScriptURL: String
      });
      // A script element holds back the load event, which import() would not.
      document.head.append(
        Object.assign(document.createElement("script"), { host, src: policy?.createScriptURL(url) ?? url })
      );
    } catch {
      // The page's Trusted Types do not allow our policy.
    }
  }
  return host;
};

// A polyfill may still be on its way.
load() || addEventListener("DOMContentLoaded", load);
