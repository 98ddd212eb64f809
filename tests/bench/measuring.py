"""What the benchmarks share: where the program is, and how a command is timed."""

import statistics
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


def timed(command: list[str], folder: str | None) -> tuple[Cost, "subprocess.CompletedProcess[bytes]"]:
    # Through GNU time, since a direct child would inherit this process's peak memory.
    with tempfile.NamedTemporaryFile() as report:
        start = time.perf_counter()
        ended = subprocess.run(["time", "-qf%M", "-o", report.name, *command], cwd=folder,
                               stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        return Cost(time.perf_counter() - start, 1024 * int(report.read())), ended


def measure(command: list[str], folder: str | None = None) -> Cost:
    cost, ended = timed(command, folder)
    ended.check_returncode()
    return cost


def median_costs(commands: list[list[str]], rounds: int) -> list[Cost]:
    """The commands take turns, after one round that fills the file cache."""
    costs = [[measure(command) for command in commands] for _ in range(rounds + 1)][1:]
    return [
        Cost(statistics.median(cost.seconds for cost in each), max(cost.peak_bytes for cost in each))
        for each in zip(*costs)
    ]
