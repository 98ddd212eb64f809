#!/usr/bin/env python3
"""How often `benchlens run --baseline` flags equal work and 10% more work, and its overhead against hyperfine's."""

import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).resolve().parents[2] / "build" / "benchlens"
TRIALS = 40
STEPS = 400_000


def run(*arguments: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        command = [str(PROGRAM), "run", "-o", folder, "--format", "json", *arguments]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def verdicts(factor: float) -> list[str]:
    loop = "BEGIN{for(i=0;i<%d;i++)s+=i*i}"
    arguments = ("--baseline", f"awk {loop % STEPS}", "--", "awk", loop % (STEPS * factor))
    return [run(*arguments)["comparisons"][0]["rows"][0]["verdict"] for _ in range(TRIALS)]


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
    print(f"against itself: {sum(each in ('worse', 'better') for each in verdicts(1))} of {TRIALS} flagged")
    print(f"10% more work: {verdicts(1.1).count('worse')} of {TRIALS} found")


if __name__ == "__main__":
    main()
