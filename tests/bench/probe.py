#!/usr/bin/env python3
"""How often `benchlens run --baseline` flags equal work and 10% more work, and its overhead against hyperfine's."""

import json
import os
import statistics
import subprocess
import tempfile
from typing import Any

from measuring import PROGRAM, ROOT

TRIALS = 40
STEPS = 400_000
LOOP = "BEGIN{for(i=0;i<%d;i++)s+=i*i}"


def run(*arguments: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        command = [PROGRAM, "run", "-o", folder, "--format", "json", *arguments]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def verdicts(factor: float, *options: str) -> list[str]:
    arguments = ("--baseline", f"awk {LOOP % STEPS}", "--", "awk", LOOP % (STEPS * factor))
    return [run(*options, *arguments)["comparisons"][0]["rows"][0]["verdict"] for _ in range(TRIALS)]


def print_overhead() -> None:
    runs = run("--repetitions", "200", "--", "true")["runs"]
    own = statistics.median(each["benchmarks"][0]["metrics"][0]["value"] for each in runs)
    with tempfile.NamedTemporaryFile() as report:
        command = ["hyperfine", "-N", "--runs", "200", "--export-json", report.name, "true"]
        subprocess.run(command, capture_output=True, check=True)
        peer = json.load(report)["results"][0]["median"]
    print(f"true: {own * 1000:.2f} ms, against hyperfine's {peer * 1000:.2f} ms (ratio {own / peer:.2f})")


def print_flags_in_window() -> None:
    """The loop is long enough for the page to be updated while each job runs."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(ROOT / "build" / "window_bench"), "jobs", "awk " + LOOP % (5 * STEPS), folder]
        environment = {**os.environ, "XDG_CONFIG_HOME": folder}
        found = json.loads(subprocess.run(command, capture_output=True, check=True, env=environment).stdout)
    print(f"in the window: of {found['trials']}, {found['flagged']} flagged against itself; {found['updates']} updates")


def main() -> None:
    print_overhead()
    print_flags_in_window()
    for options in ((), ("--repetitions", "10")):
        flagged = sum(each in ("worse", "better") for each in verdicts(1, *options))
        found = verdicts(1.1, *options).count("worse")
        print(f"{' '.join(options) or 'defaults'}: of {TRIALS}, {flagged} flagged against itself, {found} found at 10%")


if __name__ == "__main__":
    main()
