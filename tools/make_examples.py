#!/usr/bin/env python3
"""Write the bundled examples into resources/examples. Every number in them is generated, not measured."""

import base64
import hashlib
import json
import math
import random
import shutil
import struct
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


def write_autotune(dice: random.Random) -> None:
    """A log with failed candidates, and two hosts' dumps that differ in one choice."""
    device = "CUDA: 8.0, Cores: 108, GPU clock: 1.41 GHz, Memory bandwidth: 1555 GB/s, L2 cache: 40 MB"
    header = "# Generated, not measured.\n"
    log, first, second = header, header + "version: 3\n", header + "version: 3\n"
    for number, size in enumerate((1024, 2048, 4096, 512)):
        best = size**3 / 60_000 + 5000
        candidates = [(round(best * dice.uniform(1, 1.3)), "scratch_bytes: 4194304 gemm { algorithm: 1 }")]
        for m, n in ((32, 32), (64, 64), (64, 128), (128, 128), (128, 256)):
            tile = f"triton {{ block_m: {m} block_n: {n} block_k: 32 num_stages: 3 num_warps: 4 }}"
            candidates.append((round(best * dice.uniform(1, 1.2) * (1 + 24 / m)), tile))
        timed = [f"run_time {{ nanos: {nanos} }} {key}" for nanos, key in sorted(candidates)]
        spill = 'failure { kind: DISQUALIFIED msg: "Registers spill." } triton { block_m: 256 block_n: 256 }'
        results = "".join(f"  results {{ {each} }}\n" for each in (*timed, spill))
        log += f'logs {{\n  fusion_name: "gemm_fusion_dot.{number}"\n{results}}}\n'
        shape = f"bf16[{size},{size}]{{1,0}}"
        dot = f"dot({shape} tmp_0, {shape} tmp_1), lhs_contracting_dims={{1}}, rhs_contracting_dims={{0}}"
        lines = [f"tmp_{i} = {shape} parameter({i})" for i in (0, 1)] + [f"ROOT tmp_2 = {shape} {dot}"]
        hlo = json.dumps("{\n  " + "\n  ".join(lines) + "\n}")
        entry = f'results {{\n  device: "{device}"\n  hlo: {hlo}\n  result {{ %s }}\n}}\n'
        first += entry % timed[0]
        second += entry % timed[1 if size == 2048 else 0]
    (FOLDER / "autotune").mkdir()
    for name, text in (("log", log), ("host1", first), ("host2", second)):
        (FOLDER / "autotune" / f"{name}.textproto").write_text(text, encoding="utf-8")


def write_tensors(dice: random.Random) -> None:
    """A kernel's output, and a rewrite's that rounds differently and gets one tile wrong."""
    places = [(batch, row, column) for batch in range(2) for row in range(48) for column in range(64)]
    expected = [math.sin(row / 7 + batch) * math.cos(column / 9) + dice.gauss(0, 0.05) for batch, row, column in places]
    output = [
        value + dice.gauss(0, 0.01) if batch == 0 and row >= 32 and column >= 48 else value * dice.gauss(1, 1e-7)
        for value, (batch, row, column) in zip(expected, places)
    ]
    (FOLDER / "tensors").mkdir()
    for name, values in (("generated_output", output), ("generated_reference", expected)):
        content = base64.b64encode(struct.pack(f"<{len(values)}f", *values)).decode()
        shape = {"dim": [{"size": size} for size in ("2", "48", "64")]}
        tensor = {"dtype": "DT_FLOAT", "tensorShape": shape, "tensorContent": content}
        (FOLDER / "tensors" / f"{name}.json").write_text(json.dumps(tensor) + "\n", encoding="utf-8")


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    write_pair(random.Random(1))
    write_history(random.Random(2))
    write_autotune(random.Random(3))
    write_tensors(random.Random(4))


if __name__ == "__main__":
    main()
