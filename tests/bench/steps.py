#!/usr/bin/env python3
"""Score and time `benchlens history` on series whose steps are known."""

import argparse
import json
import math
import random
import resource
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import stepgen
import workload
from measuring import PROGRAM

UNTUNED_SEEDS = range(201, 211)


def found_steps(series: Mapping[str, Sequence[float]]) -> dict[str, list[int]]:
    with tempfile.TemporaryDirectory() as folder:
        workload.write_history(Path(folder), series)
        output = subprocess.run([PROGRAM, "history", folder, "--format", "json"], capture_output=True, check=True)
    found = json.loads(output.stdout)["series"]
    return {each["benchmark"]: [step["index"] for step in each["steps"]] for each in found}


def print_score(title: str, data_sets: Sequence[Mapping[str, stepgen.Series]]) -> None:
    truth: dict[str, list[int]] = {}
    found: dict[str, list[int]] = {}
    for number, data in enumerate(data_sets):
        steps = found_steps({name: each["values"] for name, each in data.items()})
        truth |= {f"{number}/{name}": each["labels"] for name, each in data.items()}
        found |= {f"{number}/{name}": indices for name, indices in steps.items()}
    score = stepgen.score(truth, found)
    alarms = f"{score.false_alarm_share:.1%} of {score.step_free_series}"
    print(f"{title:24} F1 {score.f1:.3f}  exact {score.exact_hit_rate:.1%}  false alarms {alarms}")


def cpu_seconds(*arguments: str) -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(3):
        before = used()
        subprocess.run([PROGRAM, "history", *arguments], capture_output=True, check=True)
        times.append(used() - before)
    return min(times)


def print_times() -> None:
    """The baseline reads the same files, with a filter that leaves no series to analyse."""
    dice = random.Random(1)
    for points in (200, 2000, 8000):
        count = 400_000 // points
        shapes = {
            "mixed": {name: each["values"] for name, each in stepgen.generate(1, count, points).items()},
            "drifting": {
                f"d{n}": [math.exp(0.5 * i / points + dice.gauss(0, 0.005)) for i in range(points)]
                for n in range(count)
            },
        }
        for shape, series in shapes.items():
            with tempfile.TemporaryDirectory() as folder:
                workload.write_history(Path(folder), series)
                whole, reading = cpu_seconds(folder), cpu_seconds(folder, "--filter", "^$")
            each = (whole - reading) / 2000 * 1000
            print(f"{shape:9} {points:5} a series: {each:.2f} ms per 200 points, {whole / reading:.1f} x reading")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", nargs="*", type=Path, help="more data sets, in the form that stepgen.py writes")
    args = parser.parse_args()
    print_score("stepgen.py, ten seeds", [stepgen.generate(seed, 300, 200) for seed in UNTUNED_SEEDS])
    for path in args.labelled:
        print_score(path.stem, [json.loads(path.read_text(encoding="utf-8"))])
    print_times()


if __name__ == "__main__":
    main()
