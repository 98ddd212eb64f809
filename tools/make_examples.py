#!/usr/bin/env python3
"""Write the bundled examples into resources/examples. Every number in them is generated, not measured."""

import base64
import hashlib
import json
import math
import random
import shutil
import struct
from datetime import datetime, timedelta, timezone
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

FIRST_NIGHT = datetime(2026, 9, 20, 2, tzinfo=timezone.utc)
NIGHTS = 32
# Each benchmark's nanoseconds with gcc, its factor with clang, and its noise.
STORE_BENCHMARKS = {
    "BM_Parse/64": (1_850, 0.93, 0.015),
    "BM_Parse/4096": (112_000, 0.91, 0.012),
    "BM_Parse/65536": (1_840_000, 0.92, 0.015),
    "BM_Serialize": (46_500, 1.06, 0.018),
    "BM_Lookup": (84, 0.97, 0.015),
    "BM_Insert": (310, 1.04, 0.02),
    "BM_Checksum": (9_400, 0.82, 0.01),
    "BM_Compact": (6_200_000, 1.02, 0.03),
}
# By night: the commit's subject, the benchmarks that it moves, by what factor, and with which compilers.
STORE_CHANGES = {
    7: ("Reuse the output buffer", "BM_Serialize", 0.72, ("gcc", "clang")),
    17: ("Validate UTF-8 while parsing", "BM_Parse", 1.18, ("gcc", "clang")),
    24: ("Simplify the checksum loop", "BM_Checksum", 1.35, ("clang",)),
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


def store_rows(dice: random.Random, night: int, compiler: str, factors: dict[str, float]) -> list[Json]:
    """One process on a shared runner: its pace moves every benchmark a little, and now and then one spikes."""
    pace = dice.lognormvariate(0, 0.008)
    rows: list[Json] = []
    for name, (nanos, with_clang, noise) in STORE_BENCHMARKS.items():
        time = nanos * (with_clang if compiler == "clang" else 1) * factors.get(name, 1)
        for first_night, (_, family, factor, compilers) in STORE_CHANGES.items():
            if night >= first_night and name.startswith(family) and compiler in compilers:
                time *= factor
        spike = dice.uniform(1.06, 1.15) if dice.random() < 0.015 else 1
        time *= pace * spike * dice.lognormvariate(0, noise)
        rows.append(
            {
                "name": name,
                "run_name": name,
                "run_type": "iteration",
                "iterations": round(7e8 / time),
                "real_time": float(f"{time:.5g}"),
                "cpu_time": float(f"{time * 0.997:.5g}"),
                "time_unit": "ns",
            }
        )
    return rows


def store_commit(night: int, branch: str, subject: str) -> dict[str, str]:
    return {
        "git_commit": hashlib.sha1(f"store {branch} {night}".encode()).hexdigest(),
        "git_commit_date": (FIRST_NIGHT + timedelta(days=night, hours=-1)).isoformat(),
        "git_subject": subject,
        "git_branch": branch,
    }


def write_report(path: Path, started: datetime, compiler: str, commit: dict[str, str], rows: list[Json]) -> None:
    """Google Benchmark's JSON, with a line for each row."""
    context = {
        "date": started.isoformat(),
        "host_name": f"example-{started.day % 3 + 1}",
        "executable": "./generated_store",
        "num_cpus": 8,
        "mhz_per_cpu": 3000,
        "cpu_scaling_enabled": False,
        "library_build_type": "release",
        "compiler": compiler,
        **commit,
    }
    lines = ",\n".join(json.dumps(row) for row in rows)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'{{"context": {json.dumps(context)},\n"benchmarks": [\n{lines}\n]}}\n', encoding="utf-8")


def write_nightly(dice: random.Random) -> None:
    """A commit a night, built with two compilers: a gain, a regression with both, and one with clang alone."""
    for night in range(NIGHTS):
        verb = ("Test", "Document", "Tidy", "Fix a warning in")[night % 4]
        part = ("parser", "index", "log", "options", "cache", "iterator", "tools")[night % 7]
        subject = STORE_CHANGES[night][0] if night in STORE_CHANGES else f"{verb} the {part}"
        commit = store_commit(night, "main", subject)
        started = FIRST_NIGHT + timedelta(days=night)
        for compiler in ("gcc", "clang"):
            path = FOLDER / "nightly" / compiler / f"{started.date()}.json"
            write_report(path, started, compiler, commit, store_rows(dice, night, compiler, {}))


def write_change(dice: random.Random) -> None:
    """Three runs with each compiler of a pull request on the last night's commit, which makes one benchmark slower."""
    commit = store_commit(NIGHTS, "ordered-index", "Keep the index in order")
    for run in range(1, 4):
        started = FIRST_NIGHT + timedelta(days=NIGHTS, minutes=10 * run)
        for compiler in ("gcc", "clang"):
            rows = store_rows(dice, NIGHTS, compiler, {"BM_Lookup": 1.3})
            write_report(FOLDER / "change" / compiler / f"run{run}.json", started, compiler, commit, rows)


def write_sweep(dice: random.Random) -> None:
    """A plain table for each of three queues, over the number of threads. The best on one thread is the worst on 32."""
    # Nanoseconds on one thread, and the power of the threads by which they grow.
    queues = {"mutex": (21, 0.95), "sharded": (30, 0.42), "lock-free": (47, 0.14)}
    (FOLDER / "sweep").mkdir()
    for queue, (nanos, power) in queues.items():
        lines = ["# Generated, not measured.", "suite,variant,benchmark,threads,time_ns"]
        for name, factor in (("push", 1.0), ("pop", 1.3)):
            for threads in (1, 2, 4, 8, 16, 32):
                times = [nanos * factor * threads**power * dice.lognormvariate(0, 0.03) for _ in range(7)]
                lines += [f"generated_queue,{queue},{name},{threads},{time:.4g}" for time in times]
        (FOLDER / "sweep" / f"{queue}.csv").write_text("\n".join(lines) + "\n", encoding="utf-8")


def write_go(dice: random.Random) -> None:
    """What `go test -bench . -benchmem -count 10` prints, around a change that speeds up one path and slows another."""
    # Nanoseconds, bytes and allocations, before and after.
    benchmarks = {
        "Route/static": ((96, 0, 0), (96, 0, 0)),
        "Route/wildcard": ((412, 96, 3), (268, 32, 1)),
        "Render": ((5_300, 2_048, 14), (6_250, 3_072, 22)),
        "Escape": ((731, 256, 2), (731, 256, 2)),
    }
    (FOLDER / "go").mkdir()
    for side, file in enumerate(("before.txt", "after.txt")):
        lines = ["goos: linux", "goarch: amd64", "pkg: example.com/generated/web", "cpu: Example CPU 2"]
        for name, costs in benchmarks.items():
            nanos, size, allocations = costs[side]
            for _ in range(10):
                time = nanos * dice.lognormvariate(0, 0.015)
                cells = (f"{round(1e9 / time):9}", f"{time:9.4g} ns/op", f"{size:6} B/op", f"{allocations:4} allocs/op")
                lines.append("\t".join((f"Benchmark{name}-16".ljust(26), *cells)))
        (FOLDER / "go" / file).write_text("\n".join((*lines, "PASS", "")), encoding="utf-8")


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    write_pair(random.Random(1))
    write_history(random.Random(2))
    write_autotune(random.Random(3))
    write_tensors(random.Random(4))
    write_nightly(random.Random(5))
    write_change(random.Random(6))
    write_sweep(random.Random(7))
    write_go(random.Random(8))


if __name__ == "__main__":
    main()
