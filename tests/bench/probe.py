#!/usr/bin/env python3
"""How often `benchlens run --baseline` flags equal work and 10% more work, and its overhead against hyperfine's."""

import json
import statistics
import subprocess
import tempfile
from typing import Any

from measuring import PROGRAM

TRIALS = 40
STEPS = 400_000


def run(*arguments: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        command = [PROGRAM, "run", "-o", folder, "--format", "json", *arguments]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def verdicts(factor: float, *options: str) -> list[str]:
    loop = "BEGIN{for(i=0;i<%d;i++)s+=i*i}"
    arguments = ("--baseline", f"awk {loop % STEPS}", "--", "awk", loop % (STEPS * factor))
    return [run(*options, *arguments)["comparisons"][0]["rows"][0]["verdict"] for _ in range(TRIALS)]


def print_overhead() -> None:
    runs = run("--repetitions", "200", "--", "true")["runs"]
    own = statistics.median(each["benchmarks"][0]["metrics"][0]["value"] for each in runs)
    with tempfile.NamedTemporaryFile() as report:
        command = ["hyperfine", "-N", "--runs", "200", "--export-json", report.name, "true"]
        subprocess.run(command, capture_output=True, check=True)
        peer = json.load(report)["results"][0]["median"]
    print(f"true: {own * 1000:.2f} ms, against hyperfine's {peer * 1000:.2f} ms (ratio {own / peer:.2f})")


def main() -> None:
    print_overhead()
    for options in ((), ("--repetitions", "10")):
        flagged = sum(each in ("worse", "better") for each in verdicts(1, *options))
        found = verdicts(1.1, *options).count("worse")
        print(f"{' '.join(options) or 'defaults'}: of {TRIALS}, {flagged} flagged against itself, {found} found at 10%")


if __name__ == "__main__":
    main()
