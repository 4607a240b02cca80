"""Run the programs that the benchmark needs."""

import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


def run(*command: str | Path) -> str:
    """What the program printed. A failure ends the benchmark with the program's own complaint."""
    try:
        process = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        raise SystemExit(f"The benchmark needs {command[0]}, which is not installed.") from None
    if process.returncode:
        raise SystemExit(f"Failed: {' '.join(map(str, command))}\n{process.stderr[-4000:]}")
    return process.stdout


def npx(program: str, *arguments: str | Path) -> str:
    return run(HERE / "node_modules/.bin" / program, *arguments)
