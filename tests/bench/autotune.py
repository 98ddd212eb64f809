#!/usr/bin/env python3
"""Time `benchlens autotune show` on a log of 100,000 candidates, against protoc merely parsing it."""

import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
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


def seconds(command: list[str], log: Path) -> float:
    with log.open("rb") as stdin:
        start = time.perf_counter()
        subprocess.run(command, stdin=stdin, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "log.textproto"
        write_log(log)
        ours = [str(ROOT / "build" / "benchlens"), "autotune", "show", str(log)]
        protoc = ["protoc", "--encode=xla.AutotuningLogs", f"-I{ROOT / 'proto'}", "autotune.proto"]
        pairs = [(seconds(ours, log), seconds(protoc, log)) for _ in range(7)]
    own, baseline = (statistics.median(times) for times in zip(*pairs))
    print(f"benchlens {own:.2f} s, protoc --encode {baseline:.2f} s: ratio {own / baseline:.2f}")


if __name__ == "__main__":
    main()
