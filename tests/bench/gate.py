#!/usr/bin/env python3
"""Replay a history as pull requests, and score `benchlens check` beside other gates' rules.

At every 11th commit, the 200 before are the history. That commit and the next two stand for three runs of one
change, with one benchmark in 30 made 25% slower. Only benchmarks whose level stayed within 4% are scored.
"""

import argparse
import collections
import json
import math
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from measuring import PROGRAM

SLOWDOWN = 1.25
RUNS = 3
REACH = 10  # commits on each side that show whether a level stayed

Commit = dict[str, float]
Limit = Callable[[Sequence[float]], float]


class Trial(NamedTuple):
    history: list[Commit]
    files: list[Path]  # of that history
    runs: list[Commit]
    scored: set[str]
    slowed: set[str]


def lines_in(path: Path) -> list[list[Commit]]:
    """Each variant's commits on the commonest machine class; or the series of a file as stepgen.py writes them."""
    if path.suffix == ".json":
        data = {name: each["values"] for name, each in json.loads(path.read_text(encoding="utf-8")).items()}
        return [[dict(zip(data, values)) for values in zip(*data.values())]]
    found = json.loads(subprocess.run([PROGRAM, "history", path, "--format=json"], capture_output=True).stdout)
    places = {each["commit"]: place for place, each in enumerate(found["commits"])}
    sizes = collections.Counter(each["machine"] for each in found["series"] for _ in each["points"])
    lines: dict[str, dict[int, Commit]] = collections.defaultdict(lambda: collections.defaultdict(dict))
    for each in found["series"]:
        if each["machine"] == sizes.most_common(1)[0][0] and each["direction"] == "lower":
            for point in each["points"]:
                lines[each["variant"]][places[point["commit"]]][f"{each['suite']}/{each['benchmark']}"] = point["value"]
    return [[line[place] for place in sorted(line)] for line in lines.values()]


def write_run(path: Path, number: int, values: Commit) -> Path:
    entries = [{"name": name, "iters": "1", "wallTime": value} for name, value in values.items()]
    run = {"name": "suite", "entries": {"entry": entries}, "commitId": {"changelist": str(number + 1)}}
    path.write_text(json.dumps(run), encoding="utf-8")
    return path


def values_of(name: str, commits: Sequence[Commit]) -> list[float]:
    return [commit[name] for commit in commits if commit.get(name, 0) > 0]


def trials_of(line: list[Commit], folder: Path, args: argparse.Namespace) -> Iterator[Trial]:
    files = [write_run(folder / f"{number}.json", number, commit) for number, commit in enumerate(line)]
    for start in range(max(args.history, args.first), min(len(line) - REACH, args.last), args.every):
        scored = set()
        for name in line[start]:
            before, after = values_of(name, line[start - REACH:start]), values_of(name, line[start:start + REACH])
            if len(before) > 4 and len(values_of(name, line[start:start + RUNS])) == RUNS:
                if abs(math.log(statistics.median(after) / statistics.median(before))) < math.log(1.04):
                    scored.add(name)
        slowed = set(sorted(line[start])[start % 30::30])
        runs = [{name: value * (SLOWDOWN if name in slowed else 1) for name, value in commit.items()}
                for commit in line[start:start + RUNS]]
        past = slice(start - args.history, start)
        yield Trial(line[past], files[past], runs, scored, slowed & scored)


def flagged_by_benchlens(trial: Trial, runs: int) -> set[str]:
    with tempfile.TemporaryDirectory() as folder:
        history = Path(folder) / "history"
        history.mkdir()
        for file in trial.files:
            (history / file.name).hardlink_to(file)
        new = [write_run(Path(folder) / f"{n}.json", 10**6 + n, trial.runs[n]) for n in range(runs)]
        ended = subprocess.run([PROGRAM, "check", *new, "--history", history, "--format=json"], capture_output=True)
    return {row["benchmark"] for row in json.loads(ended.stdout)["rows"] if row["verdict"] in ("worse", "suspect")}


def over_previous(past: Sequence[float]) -> float:
    return 1.05 * past[-1]


def t_test(past: Sequence[float]) -> float:
    return statistics.fmean(past[-64:]) + 2.387 * statistics.stdev(past[-64:])  # t at 0.99 with 63 degrees of freedom


def interquartile_fence(past: Sequence[float]) -> float:
    recent = past[-31:]
    low, _, high = statistics.quantiles([abs(after / before - 1) for before, after in zip(recent, recent[1:])])
    return past[-1] * (1 + high + 3 * (high - low))


def z_score(past: Sequence[float]) -> float:
    return statistics.fmean(past[-100:]) + 5 * statistics.stdev(past[-100:])


def by_limit(limit: Limit, runs: int) -> Callable[[Trial], set[str]]:
    return lambda trial: {name for name in trial.scored
                          if min(values_of(name, trial.runs[:runs])) > limit(values_of(name, trial.history))}


RULES: dict[str, Callable[[Trial], set[str]]] = {
    "5% over the previous commit": by_limit(over_previous, 1),
    "t-test at 0.99, as Bencher": by_limit(t_test, 1),
    "interquartile fence, as rustc-perf": by_limit(interquartile_fence, 1),
    "z of 5, as Conbench": by_limit(z_score, 1),
    "that t-test, with three runs": by_limit(t_test, RUNS),
    "benchlens check, first run's suspects": lambda trial: flagged_by_benchlens(trial, 1),
    "benchlens check": lambda trial: flagged_by_benchlens(trial, RUNS),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", type=Path, help="a history, or a .json file of series as stepgen.py writes them")
    parser.add_argument("--history", type=int, default=200, help="commits before each trial")
    parser.add_argument("--every", type=int, default=11)
    parser.add_argument("--first", type=int, default=0, help="with --last: only the trials at these commits")
    parser.add_argument("--last", type=int, default=10**9)
    args = parser.parse_args()
    false: dict[str, list[int]] = collections.defaultdict(list)
    caught: collections.Counter[str] = collections.Counter()
    slowdowns = 0
    for line in lines_in(args.source):
        with tempfile.TemporaryDirectory() as folder:
            for trial in trials_of(line, Path(folder), args):
                slowdowns += len(trial.slowed)
                for rule, flagged_in in RULES.items():
                    flagged = flagged_in(trial) & trial.scored
                    false[rule].append(len(flagged - trial.slowed))
                    caught[rule] += len(flagged & trial.slowed)
    for rule, counts in false.items():
        print(f"{rule:38} false alarms in {sum(map(bool, counts)):3} of {len(counts)} trials,",
              f"{statistics.fmean(counts):5.2f} rows a trial; caught {caught[rule] / slowdowns:.1%} of {slowdowns}")


if __name__ == "__main__":
    main()
