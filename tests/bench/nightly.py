#!/usr/bin/env python3
"""Count the nights on which `history --check` trips: on pure noise, and with a jump in the newest commit."""

import random
import subprocess
import tempfile
from pathlib import Path

import workload
from measuring import PROGRAM

COMMITS = 60
JUMP = 1.25


def trips(series: dict[str, list[float]]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        workload.write_history(Path(folder), series)
        ended = subprocess.run([PROGRAM, "history", folder, "--check"], capture_output=True)
    if ended.returncode > 1:
        raise SystemExit(ended.stderr.decode())
    return ended.returncode == 1


def main() -> None:
    for benchmarks, nights in ((50, 100), (500, 100), (5000, 20)):
        false_alarms = caught = 0
        for night in range(nights):
            dice = random.Random(night)
            series = {
                workload.benchmark_name(index): [dice.lognormvariate(0, workload.NOISE) for _ in range(COMMITS)]
                for index in range(benchmarks)
            }
            false_alarms += trips(series)
            series[dice.choice(list(series))][-1] *= JUMP
            caught += trips(series)
        print(f"{benchmarks:5} benchmarks, {nights} nights: {false_alarms} false alarms, {caught} jumps caught")


if __name__ == "__main__":
    main()
