# A site's _worker.js in Cloudflare's runtime. The command line gives the output folder as the import path,
# the socket, and the address of the site's host, which is all that the worker can reach.
using Workerd = import "/workerd/workerd.capnp";

const modules :List(Workerd.Worker.Module) = [(name = "worker.js", esModule = embed "/_worker.js")];

const withAssets :Workerd.Config = (
  services = [
    (name = "worker", worker = (
      modules = .modules,
      compatibilityDate = "2026-01-01",
      bindings = [(name = "ASSETS", service = "site")],
      globalOutbound = "nowhere",
    )),
    (name = "site", external = (http = ())),
    (name = "nowhere", network = (allow = [])),
  ],
  sockets = [(name = "http", http = (), service = "worker")],
);

const withoutAssets :Workerd.Config = (
  services = [
    (name = "worker", worker = (modules = .modules, compatibilityDate = "2026-01-01", globalOutbound = "site")),
    (name = "site", external = (http = ())),
  ],
  sockets = [(name = "http", http = (), service = "worker")],
);
