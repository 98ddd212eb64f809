#!/usr/bin/env python3
"""Time the reading of each harness's JSON beside Python's json.loads. The inputs are the tests' files, multiplied."""

import json
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measuring import PROGRAM, ROOT, median_costs

SAMPLES = ROOT / "tests" / "data" / "harnesses"
TOTAL_SIZE = 30_000_000
size = TOTAL_SIZE  # of the file that is being made
PARSE = """import json, pathlib, sys
for path in pathlib.Path(sys.argv[1]).iterdir():
    text = path.read_text()
    rows = [json.loads(line) for line in text.splitlines()] if path.suffix == ".jsonl" else json.loads(text)"""
Json = Any


def sample(name: str) -> Json:
    text = (SAMPLES / name).read_text()
    if text.startswith("{\"") and "}\n{" in text:
        return [json.loads(line) for line in text.splitlines()]
    return json.loads(text.removeprefix("window.BENCHMARK_DATA = "))


def copies(record: Json, change: Callable[[Json, int], Json]) -> list[Json]:
    return [change(record, index) for index in range(max(1, size // len(json.dumps(change(record, 0)))))]


def renamed(key: str, **more: Json) -> Callable[[Json, int], Json]:
    return lambda record, index: {**record, key: f"benchmark{index}", **more}


def within(name: str, key: str, change: Callable[[Json, int], Json]) -> Json:
    whole = sample(name)
    return {**whole, key: copies(whole[key][0], change)}


def noise(count: int) -> list[float]:
    return [random.uniform(1, 2) for _ in range(count)]


def asv() -> Json:
    whole = sample("asv/bench-01/17bdf503-existing-py_opt_venv_bin_python.json")
    return {**whole, "results": dict(copies(whole["results"]["bench_text.Dedupe.time_dedupe"],
                                            lambda row, index: (f"suite.time_{index}", row)))}


def action() -> Json:
    entry = sample("data.js")["entries"]["Java"][0]
    benches = [{**entry["benches"][0], "name": f"benchmark{index}", "value": value}
               for index, value in enumerate(noise(50))]
    return {"lastUpdate": 1, "entries": {"suite": copies(entry, lambda run, _: {**run, "benches": benches})}}


INPUTS: dict[str, Callable[[], Json]] = {
    "pytest.json": lambda: within("pytest.json", "benchmarks", renamed("fullname")),
    "asv.json": asv,
    "pyperf.json": lambda: within("pyperf.json", "benchmarks",
                                  lambda old, index: {**old, "metadata": {"name": f"benchmark{index}"}}),
    "go.jsonl": lambda: sample("go.jsonl") * (size // (SAMPLES / "go.jsonl").stat().st_size),
    "cargo-criterion.jsonl": lambda: copies(
        sample("cargo-criterion.json")[0],
        renamed("id", iteration_count=list(range(1, 101)), measured_values=noise(100))),
    "jmh.json": lambda: copies(sample("jmh.json")[0], renamed("benchmark", secondaryMetrics={}, primaryMetric={
        "score": 1.5, "scorePercentiles": dict(zip("0123456789", noise(10))), "scoreUnit": "us/op",
        "rawData": [noise(5) for _ in range(5)]})),
    "benchmarkdotnet.json": lambda: within(
        "benchmarkdotnet.json", "Benchmarks",
        lambda old, index: {**old, "FullName": f"benchmark{index}", "Measurements": old["Measurements"] * 12}),
    "hyperfine.json": lambda: within("hyperfine.json", "results", renamed("command")),
    "nvbench.json": lambda: within(
        "nvbench/run.json", "benchmarks",
        lambda old, index: {"name": f"benchmark{index}", "states": [
            {**old["states"][0], "summaries": old["states"][0]["summaries"][:4] * 5}]}),
    "vllm.jsonl": lambda: copies(sample("vllm.json")[0],
                                 renamed("label", ttfts=noise(100), itls=[noise(20) for _ in range(100)])),
    "llama-bench.json": lambda: copies(sample("llama-bench.json")[0], renamed("model_filename")),
    "pytorch.jsonl": lambda: copies(sample("pytorch.json")[0],
                                    lambda old, index: {**old, "model": {"name": f"model{index}"}}),
    "action.json": action,
    "custom.json": lambda: copies({"unit": "ms", "value": random.random(), "extra": "a note " * 10}, renamed("name")),
    "bencher.json": lambda: dict(copies(
        {name: dict(zip(("value", "lower_value", "upper_value"), noise(3))) for name in ("latency", "throughput")},
        lambda metrics, index: (f"benchmark{index}", metrics))),
}


def ratio_for(name: str, file_count: int) -> float:
    global size
    size = TOTAL_SIZE // file_count
    value = INPUTS[name]()
    text = "".join(json.dumps(row) + "\n" for row in value) if name.endswith(".jsonl") else json.dumps(value)
    with tempfile.TemporaryDirectory() as folder:
        for index in range(file_count):
            Path(folder, f"{index}-{name}").write_text(text)
        # The command `machine` reads every value, and prints none.
        ours, baseline = median_costs([[PROGRAM, "machine", folder], [sys.executable, "-c", PARSE, folder]], 3)
    return ours.seconds / baseline.seconds


def main() -> None:
    random.seed(1)
    for name in sys.argv[1:] or INPUTS:
        print(f"{name}: ratio {ratio_for(name, 300):.2f} as 300 files, {ratio_for(name, 1):.2f} as one (target 0.5)")


if __name__ == "__main__":
    main()
