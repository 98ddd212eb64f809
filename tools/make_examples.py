#!/usr/bin/env python3
"""Write the bundled examples into resources/examples. Every number in them is generated, not measured."""

import hashlib
import json
import random
import shutil
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "examples"
FIRST_START_TIME = 1_780_000_000
SECONDS = {
    "matmul/128": 41e-6,
    "matmul/256": 262e-6,
    "matmul/512": 1.9e-3,
    "matmul/1024": 14.2e-3,
    "conv2d/nchw": 7.4e-3,
    "conv2d/nhwc": 5.1e-3,
    "attention/forward": 22e-3,
    "attention/backward": 51e-3,
    "input/decode_jpeg": 3.3e-3,
    "input/shuffle": 640e-6,
}

Json = dict[str, object]


def entries(dice: random.Random, factors: dict[str, float], noise: float) -> list[Json]:
    return [
        {
            "name": name,
            "iters": "100",
            "wallTime": float(f"{seconds * factors.get(name, 1) * dice.lognormvariate(0, noise):.4g}"),
            "extras": {"peak_bytes": {"doubleValue": round(seconds * 1e6) * 4096}},
        }
        for name, seconds in SECONDS.items()
    ]


def write_run(path: Path, commit: int, hour: float, rows: list[Json], cpu: str, governor: str) -> None:
    run = {
        "name": "//generated:example",
        "entries": {"entry": rows},
        "commitId": {"hash": hashlib.sha1(f"example {commit}".encode()).hexdigest()},
        "startTime": str(FIRST_START_TIME + round(3600 * hour)),
        "buildConfiguration": {"mode": "opt", "ccFlags": ["-O3", "-mavx2"]},
        "machineConfiguration": {
            "hostname": f"example-{commit % 3 + 1}",
            "cpuInfo": {"numCores": "16", "cpuInfo": cpu, "cpuGovernor": governor},
            "memoryInfo": {"total": str(64 << 30)},
        },
        "runConfiguration": {"argument": ["--benchmark_filter=."], "envVars": {"OMP_NUM_THREADS": "16"}},
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(run, separators=(",", ":")) + "\n", encoding="utf-8")


def write_pair(dice: random.Random) -> None:
    """A regression, a gain, and a governor that differs."""
    changes = {"matmul/512": 1.22, "matmul/1024": 1.41, "conv2d/nchw": 0.81, "input/shuffle": 1.08}
    for run in range(1, 7):
        before, after = entries(dice, {}, 0.02), entries(dice, changes, 0.025)
        write_run(FOLDER / "before" / f"run{run}.json", 100, 2000 + run, before, "Example CPU 2", "performance")
        write_run(FOLDER / "after" / f"run{run}.json", 101, 2010 + run, after, "Example CPU 2", "powersave")


def write_history(dice: random.Random) -> None:
    """A regression, a gain, a regression that is reverted, and a machine that is replaced."""
    for commit in range(100):
        factors = {
            "attention/backward": 1 if commit >= 71 else 0.77,
            "conv2d/nhwc": 1 if commit >= 18 else 1.25,
            "input/decode_jpeg": 1.5 if 55 <= commit < 62 else 1,
        }
        is_old = commit < 40
        factors = {name: factors.get(name, 1) * (1.25 if is_old else 1) for name in SECONDS}
        cpu = "Example CPU 1" if is_old else "Example CPU 2"
        path = FOLDER / "history" / f"night{commit + 1}.json"
        write_run(path, commit, 20 * commit, entries(dice, factors, 0.02), cpu, "performance")


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    write_pair(random.Random(1))
    write_history(random.Random(2))


if __name__ == "__main__":
    main()
