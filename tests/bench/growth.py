#!/usr/bin/env python3
"""How time and memory grow when an input of an awkward shape is made ten times as large."""

import json
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from measuring import PROGRAM, median_costs

DICE = random.Random(1)


def entry(name: str, **rest: object) -> dict[str, object]:
    return {"name": name, "wallTime": DICE.lognormvariate(0, 0.02), **rest}


def write_run(path: Path, entries: Iterable[object], commit: int = 0) -> str:
    run = {"entries": {"entry": list(entries)}, "commitId": {"changelist": commit + 1}}
    path.write_text(json.dumps(run), encoding="utf-8")
    return str(path)


def pair(folder: Path, entries: Callable[[], Iterable[object]]) -> list[str]:
    return ["compare", "--metric", "all", *(write_run(folder / side, entries()) for side in "ab")]


def many_metrics(folder: Path, size: int) -> list[str]:
    return pair(folder, lambda: [entry("b", metrics=[{"name": f"m{i}", "value": i + 1} for i in range(size)])] * 2)


def many_samples(folder: Path, size: int) -> list[str]:
    return pair(folder, lambda: (entry("b") for _ in range(size)))


def long_names(folder: Path, size: int) -> list[str]:
    return pair(folder, lambda: (entry(f"BM_{i}" + "<T>/8" * (size // 5)) for i in range(20)))


def changing_names(folder: Path, size: int) -> list[str]:
    for commit in range(size):
        write_run(folder / str(commit), (entry(f"b{commit}/{i}") for i in range(50)), commit)
    return ["history", str(folder)]


def long_series(folder: Path, size: int) -> list[str]:
    for commit in range(size):
        write_run(folder / str(commit), [entry("b")], commit)
    return ["history", str(folder)]


def many_machines(folder: Path, size: int) -> list[str]:
    """Each side has some variables of its own, as CI jobs do."""
    for side in range(size):
        variables = {f"COMMON_{i}": str(side % (i + 1)) for i in range(60)} | {f"JOB_{side}_{i}": "x" for i in range(3)}
        run = {"entries": {"entry": [entry("b")]}, "runConfiguration": {"argument": ["b"], "envVars": variables}}
        (folder / str(side)).write_text(json.dumps(run), encoding="utf-8")
    return ["machine", *(str(folder / str(side)) for side in range(size))]


def many_dumps(folder: Path, size: int) -> list[str]:
    """Each file has some ops of its own, and its own choices for the shared ones."""
    for side in range(size):
        sizes = [*range(1, 101), *range(1000 + 5 * side, 1005 + 5 * side)]
        entries = (f'results {{ device: "CUDA: 8.0, Cores: 108" hlo: "f32[{n},8] dot(f32[{n},8], f32[8,8])" '
                   f"result {{ gemm {{ algorithm: {DICE.randrange(size)} }} }} }}\n" for n in sizes)
        (folder / f"{side}.textproto").write_text("version: 3\n" + "".join(entries), encoding="utf-8")
    return ["autotune", "diff", *(str(folder / f"{side}.textproto") for side in range(size))]


def many_steps(folder: Path, size: int) -> list[str]:
    (folder / "runs").mkdir()
    for commit in range(10 * size):
        time = (1 + commit // 10 % 2) * DICE.lognormvariate(0, 0.01)
        write_run(folder / "runs" / str(commit), [entry("b", wallTime=time)], commit)
    return ["chart", "history", str(folder / "runs"), "-o", str(folder / "chart.png")]


SHAPES = {
    "metrics in one benchmark": (many_metrics, 100_000),
    "samples in one benchmark": (many_samples, 1_000_000),
    "characters in each name": (long_names, 1_000_000),
    "runs whose names all differ": (changing_names, 5000),
    "points in one series": (long_series, 100_000),
    "sides of machine": (many_machines, 500),
    "files of autotune diff": (many_dumps, 300),
    "steps in a PNG": (many_steps, 5000),
}


def main() -> None:
    for shape, (make, size) in SHAPES.items():
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            commands = [[PROGRAM, *make(Path(small), size // 10)], [PROGRAM, *make(Path(large), size)]]
            subprocess.run(["sync"], check=True)
            tenth, whole = median_costs(commands, 3)
        print(f"{size:,} {shape}: {whole.seconds:.2f} s, {whole.seconds / tenth.seconds:.1f} times a tenth of it;",
              f"{whole.peak_bytes >> 20} MiB, {whole.peak_bytes / tenth.peak_bytes:.1f} times", flush=True)


if __name__ == "__main__":
    main()
