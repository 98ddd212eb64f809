#!/usr/bin/env python3
"""Measure the longest stall of the window while Explore shows a pivot of 100,000 rows. It needs a display."""

import json
import random
import subprocess
import tempfile
from pathlib import Path

from measuring import ROOT

ROWS = 100_000


def write_side(path: Path, families: int) -> str:
    rows = [{"name": f"BM_F{row % families}/{1 + row // families}", "iterations": 1, "time_unit": "ns", "cpu_time": 1,
             "real_time": (100 + row // families) * random.lognormvariate(0, 0.02)} for row in range(ROWS)]
    path.write_text(json.dumps({"context": {"num_cpus": 2}, "benchmarks": rows}))
    return str(path)


def main() -> None:
    random.seed(1)
    for families in (1000, 1):
        with tempfile.TemporaryDirectory() as folder:
            sides = [write_side(Path(folder, name), families) for name in ("a.json", "b.json")]
            command = [str(ROOT / "build" / "window_bench"), "pivot", *sides]
            stalls = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
            print(f"{stalls.pop('rows'):,} rows in {families} panels, longest stall (target 50 ms):",
                  ", ".join(f"{work} {seconds * 1000:.0f}" for work, seconds in stalls.items()))


if __name__ == "__main__":
    main()
