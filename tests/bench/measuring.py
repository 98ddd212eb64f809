"""What the benchmarks share: where the program is, and how a command is timed."""

import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(ROOT / "build" / "benchlens")


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def measure(command: list[str], folder: str | None = None) -> Cost:
    # Through GNU time, since a direct child would inherit this process's peak memory.
    with tempfile.NamedTemporaryFile() as report:
        start = time.perf_counter()
        subprocess.run(["time", "-f%M", "-o", report.name, *command], cwd=folder, check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return Cost(time.perf_counter() - start, 1024 * int(report.read()))
