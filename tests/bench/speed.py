#!/usr/bin/env python3
"""Time the commands and the window on large generated inputs, each beside its baseline. Needs a display.

Usage: speed.py [FOLDER_OF_REAL_RESULTS]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from measuring import PROGRAM, ROOT, Cost, median_costs

WINDOW = str(ROOT / "build" / "window_bench")
INPUTS = ROOT / "build" / "bench-inputs"  # kept, since they take minutes to write
PARSE = "import json, pathlib, sys\nfor path in pathlib.Path(sys.argv[1]).iterdir(): json.loads(path.read_bytes())"


def generated(folder: Path, kind: str, *options: str) -> str:
    if not folder.exists():
        unfinished = folder.with_suffix(".unfinished")
        script = Path(__file__).with_name("workload.py")
        subprocess.run([sys.executable, script, kind, unfinished, *options], check=True)
        unfinished.rename(folder)
    return str(folder)


def show(work: str, ours: Cost, baseline: Cost, target: float, most_mib: int | None = None) -> None:
    memory = f"; {ours.peak_bytes >> 20} MiB (target {most_mib})" if most_mib else ""
    ratio = ours.seconds / baseline.seconds
    print(f"{work}: {ours.seconds:.2f} s against {baseline.seconds:.2f} s, ratio {ratio:.2f} (target {target}){memory}")


def window(*arguments: str) -> Any:
    return json.loads(subprocess.run([WINDOW, *arguments], capture_output=True, check=True).stdout)


def time_commands(folder: Path, history: str) -> None:
    pair = generated(folder / "pair", "pair")
    compare = [PROGRAM, "compare", "--metric", "all", *sorted(map(str, Path(pair).iterdir()))]
    ours, baseline = median_costs([compare, [sys.executable, "-c", PARSE, pair]], 7)
    show("compare", ours, baseline, 0.28, 120)
    ours, baseline = median_costs([[PROGRAM, "history", history], [sys.executable, "-c", PARSE, history]], 5)
    show("history", ours, baseline, 0.6, 100)
    for work, benchmarks in (("ten times that history", "500"), ("20,000 small files", "50")):
        large = generated(folder / benchmarks, "history", "--commits", "20000", "--benchmarks", benchmarks)
        ours, baseline = median_costs([[PROGRAM, "history", large], [PROGRAM, "history", history]], 7)
        show(work, ours, baseline, 12, 1024)


def time_window(history: str) -> None:
    empty = [str(ROOT / "build" / "empty_window")]
    painted, compared, baseline = median_costs([[WINDOW, "paint"], [WINDOW, "compare"], empty], 15)
    show("start to first paint", painted, baseline, 3)
    print(f"  to the examples' finished comparison: ratio {compared.seconds / baseline.seconds:.2f}")
    loads = [window("load", history) for _ in range(5)]
    stall, cancel, first, whole = (max(each[key] for each in loads) for key in ("stall", "cancel", "first", "all"))
    print(f"loading, worst of 5: stall {stall * 1000:.0f} ms (target 50), cancel {cancel * 1000:.0f} ms (target 200),",
          f"first runs after {first:.2f} s of {whole:.2f} s")
    for work, ratio in window("sort").items():
        print(f"{work}: {ratio:.1f} times as fast as QSortFilterProxyModel (target 5)")
    print(f"pan and zoom: {window('pan')['frames']:.0f} frames a second (target 30)")


def time_watching(folder: Path) -> None:
    few, many = (
        window("watch", generated(folder / f"watched{files}", "history", "--commits", str(files), "--benchmarks", "50"))
        for files in (1000, 10_000)
    )
    print(f"a file arrives among 10,000: {many['seconds']:.2f} s of CPU, {many['seconds'] / few['seconds']:.1f} times",
          f"as much as among 1,000; stall {many['stall'] * 1000:.0f} ms")


def time_real_history(folder: str) -> None:
    parse = [sys.executable, "-c", PARSE.replace("iterdir()", "rglob('*.json')"), folder]
    ours, baseline = median_costs([[PROGRAM, "history", folder], parse], 3)
    show("the real history", ours, baseline, 0.35)
    for step, stall in window("pages", folder).items():
        print(f"  longest stall on {step}: {stall * 1000:.0f} ms (target 50)")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_RUNTIME_DIR"] = os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        history = generated(INPUTS / "history", "history")
        time_commands(INPUTS, history)
        time_window(history)
        time_watching(Path(folder))
        for real in sys.argv[1:]:
            time_real_history(real)


if __name__ == "__main__":
    main()
