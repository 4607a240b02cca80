"""Start and steer host.js, the loopback host that counts bytes and round trips."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from .programs import HERE, run

SELF_SIGNED = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1"


@dataclass(frozen=True)
class Traffic:
    """`bytes` has each request's path and the size of its body on the wire."""

    bytes: list[tuple[str, int]]
    waves: int


class Host:
    def __init__(self) -> None:
        with TemporaryDirectory() as folder:
            key, certificate = Path(folder, "key.pem"), Path(folder, "certificate.pem")
            run("openssl", *SELF_SIGNED.split(), "-keyout", key, "-out", certificate)
            self._process = subprocess.Popen(
                ["node", HERE / "host.js", key, certificate],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
            port, key_hash = self._read().split()
        self.url = f"https://127.0.0.1:{port}/"
        # Trusting the one key keeps the cache on, which ignoring certificate errors would not.
        self.browser_flag = f"--ignore-certificate-errors-spki-list={key_hash}"

    def serve(self, root: Path, *, latency_ms: int = 0, lockstep: bool = False) -> Traffic:
        """Serve in this way from now on, and return the traffic since the last call."""
        mode = {"root": str(root), "latency": latency_ms, "lockstep": lockstep}
        print(json.dumps(mode), file=self._process.stdin, flush=True)
        return Traffic(**json.loads(self._read()))

    def _read(self) -> str:
        assert self._process.stdout
        line: str = self._process.stdout.readline()
        if not line:
            raise SystemExit("The benchmark's host stopped; the cause is above.")
        return line

    def close(self) -> None:
        self._process.communicate()
