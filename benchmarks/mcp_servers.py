"""The two MCP servers as processes, each with a client so plain that it adds next to no time."""

import json
import os
import re
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import websocket

from .programs import ROOT

WORKERD = ROOT / "node_modules/workerd/bin/workerd"
HELLO = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}

# A tool's name and its input.
ToolCall = tuple[str, dict[str, Any]]


@dataclass
class McpProcess:
    process: subprocess.Popen[bytes]
    root: str

    def exchange(self, messages: Sequence[dict[str, Any]]) -> list[Any]:
        """Send all at once, and return the responses in any order."""
        raise NotImplementedError

    def request(self, method: str, *params: object) -> list[Any]:
        messages = [
            {"jsonrpc": "2.0", "id": id_, "method": method, "params": each} for id_, each in enumerate(params)
        ]
        return [each["result"] for each in sorted(self.exchange(messages), key=lambda each: each["id"])]

    def replies(self, *calls: ToolCall) -> list[Any]:
        """The replies of data tools, with the site's root taken out of their addresses."""
        results = self.request("tools/call", *({"name": name, "arguments": given} for name, given in calls))
        return [json.loads(result["content"][0]["text"].replace(self.root, "/")) for result in results]

    def cpu_ms(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6

    def held_megabytes(self) -> float:
        """The most that the process has had."""
        [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())
        return int(kilobytes) * 1024 / 1e6


class CommandProcess(McpProcess):
    def send(self, *messages: dict[str, Any]) -> None:
        assert self.process.stdin
        self.process.stdin.write("".join(json.dumps(message) + "\n" for message in messages).encode())
        self.process.stdin.flush()

    def exchange(self, messages: Sequence[dict[str, Any]]) -> list[Any]:
        assert self.process.stdout
        self.send(*messages)
        return [json.loads(self.process.stdout.readline()) for _ in messages]


@dataclass
class WorkerProcess(McpProcess):
    inspector: str

    def held_megabytes(self) -> float:
        """The heap after the collection that a snapshot forces.

        The process's size says little: with any worker, each request adds to it until workerd collects.
        """
        with closing(websocket.create_connection(f"ws://{self.inspector}/worker")) as debugger:
            for id_, method in enumerate(["HeapProfiler.takeHeapSnapshot", "Runtime.getHeapUsage"]):
                debugger.send(json.dumps({"id": id_, "method": method}))
                while (message := json.loads(debugger.recv())).get("id") != id_:
                    pass
        return float(message["result"]["usedSize"] / 1e6)

    def _post(self, message: dict[str, Any]) -> Any:
        with closing(HTTPConnection(urlsplit(self.root).netloc, timeout=120)) as connection:
            connection.request("POST", "/mcp", json.dumps(message), {"Content-Type": "application/json"})
            return json.load(connection.getresponse())

    def exchange(self, messages: Sequence[dict[str, Any]]) -> list[Any]:
        with ThreadPoolExecutor(len(messages)) as pool:
            return list(pool.map(self._post, messages))


@contextmanager
def _greeted(server: McpProcess) -> Iterator[McpProcess]:
    """A client lists the tools before it calls one."""
    with server.process:
        try:
            server.request("initialize", HELLO)
            if isinstance(server, CommandProcess):
                server.send({"jsonrpc": "2.0", "method": "notifications/initialized"})
            server.request("tools/list", {})
            yield server
        finally:
            server.process.kill()


@contextmanager
def command(site_url: str) -> Iterator[McpProcess]:
    process = subprocess.Popen(
        [sys.executable, "-m", "webmcp_tools.cli", "mcp", site_url],
        env={**os.environ, "PYTHONPATH": str(ROOT / "plugins")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    with _greeted(CommandProcess(process, site_url)) as server:
        yield server


@contextmanager
def worker(site_url: str, output: Path) -> Iterator[McpProcess]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        inspector = f"127.0.0.1:{free.getsockname()[1]}"
    with socket.create_server(("127.0.0.1", 0), backlog=256) as listener:
        process = subprocess.Popen(
            [
                *(WORKERD, "serve", ROOT / "tests/support/worker.capnp", "withAssets"),
                f"--import-path={output}",
                f"--inspector-addr={inspector}",
                f"--socket-fd=http={listener.fileno()}",
                f"--external-addr=site={urlsplit(site_url).netloc}",
            ],
            pass_fds=[listener.fileno()],
        )
        root = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    with _greeted(WorkerProcess(process, root, inspector)) as server:
        yield server
