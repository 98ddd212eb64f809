#!/usr/bin/env python3
"""Time `benchlens autotune show` on a log of 100,000 candidates, against protoc merely parsing it.

Then measure the longest stall of the window on one kernel with as many. That needs a display.
"""

import itertools
import json
import random
import subprocess
import tempfile
from pathlib import Path

from measuring import PROGRAM, ROOT, median_costs

OPS, CANDIDATES = 2000, 50


def write_log(path: Path) -> None:
    dice = random.Random(1)
    with path.open("w", encoding="utf-8") as log:
        for op in range(OPS):
            log.write(f'logs {{\n  fusion_name: "gemm_fusion_dot.{op}"\n')
            for _ in range(CANDIDATES):
                fields = ("block_m", "block_n", "block_k", "num_stages", "num_warps")
                tile = "".join(f"      {field}: {2 ** dice.randrange(1, 6)}\n" for field in fields)
                nanos = dice.randrange(4000, 900_000)
                log.write(f"  results {{\n    run_time {{\n      nanos: {nanos}\n    }}\n")
                log.write(f"    triton {{\n{tile}    }}\n  }}\n")
            log.write("}\n")


def write_search(path: Path) -> None:
    dice = random.Random(1)
    names = ["block_x", "block_y", "tile", "unroll", "stages"]
    cache = {",".join(map(str, values)): {**dict(zip(names, values)),
                                          "time": (1 + abs(values[0] - 4) + 5 / values[1]) * dice.uniform(1, 1.5)}
             for values in itertools.product(range(1, 11), repeat=len(names))}
    path.write_text(json.dumps({"device_name": "GPU", "kernel_name": "stencil", "problem_size": [4096],
                                "tune_params_keys": names, "tune_params": {name: list(range(1, 11)) for name in names},
                                "objective": "time", "cache": cache}))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.textproto"
        write_log(log)
        ours = [PROGRAM, "autotune", "show", str(log)]
        protoc = ["protoc", "--encode=xla.AutotuningLogs", f"-I{ROOT / 'proto'}", "autotune.proto"]
        fed = ["sh", "-c", 'exec "$@" < "$0"', str(log), *protoc]
        own, baseline = (cost.seconds for cost in median_costs([ours, fed], 7))
    print(f"benchlens {own:.2f} s, protoc --encode {baseline:.2f} s: ratio {own / baseline:.2f}")
    with tempfile.TemporaryDirectory() as folder:
        search = Path(folder) / "search.json"
        write_search(search)
        command = [str(ROOT / "build" / "window_bench"), "autotune", str(search)]
        stalls = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    print("One kernel, longest stall (target 50 ms):",
          ", ".join(f"{work} {seconds * 1000:.0f}" for work, seconds in stalls.items() if work != "rows"))


if __name__ == "__main__":
    main()
