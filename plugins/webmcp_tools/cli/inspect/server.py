"""Serve an output folder on loopback, as a static host would."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *request: Any, folder: Path, prefix: str) -> None:
        self.prefix = prefix
        super().__init__(*request, directory=folder)

    def do_GET(self) -> None:
        if unquote(self.path).startswith(self.prefix):
            super().do_GET()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def translate_path(self, path: str) -> str:
        inside = unquote(urlsplit(path).path).removeprefix(self.prefix)
        file = super().translate_path("/" + quote(inside))
        # Like `pelican --listen` and most hosts, find post.html at post.
        return f"{file}.html" if not Path(file).exists() and Path(f"{file}.html").is_file() else file

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)

    def guess_type(self, path: Any) -> str:
        # The system's own table may be wrong about scripts, as Windows' often is.
        known = {
            ".js": "text/javascript",
            ".html": "text/html; charset=utf-8",
            "": "text/html; charset=utf-8",
        }
        return known.get(Path(path).suffix) or super().guess_type(path)

    def log_message(self, *_: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_: object) -> None:
        """A browser drops the connections that it no longer needs, which is no fault."""


@contextmanager
def serve(folder: Path, prefix: str) -> Iterator[str]:
    """Yields the site's root. `prefix` is its path, with a slash at each end."""
    with _Server(("127.0.0.1", 0), partial(_Handler, folder=folder, prefix=unquote(prefix))) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{prefix}"
        finally:
            server.shutdown()
