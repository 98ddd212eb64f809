#!/usr/bin/env python3
"""Measure libraries in both engines. Usage: library.py [FOLDER_OF_REAL_RESULTS]. Large histories are generated.

ENGINE=SQLite or ENGINE=PostgreSQL measures only that one.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measuring import PROGRAM, ROOT, Cost, measure, median_costs

PARSE = "import json, pathlib, sys\nfor at in pathlib.Path(sys.argv[1]).rglob('*.json'): json.loads(at.read_bytes())"
WINDOW = str(ROOT / "build" / "window_bench")
SERIES = 5000


@contextmanager
def server(folder: Path) -> Iterator[str]:
    """Gives the start of a URL. The server refuses to run as root."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    owner = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] if os.geteuid() == 0 else []
    folder.chmod(0o777)

    def run(program: str, *arguments: str) -> None:
        subprocess.run([*owner, programs / program, "-D", "data", *arguments], cwd=folder, check=True,
                       stdout=subprocess.DEVNULL)

    run("initdb", "-U", "admin", "-E", "UTF8", "-A", "trust")
    run("pg_ctl", "-l", "log", "-w", "-o", f"-k {folder} -h ''", "start")
    try:
        yield f"postgresql://admin@/postgres?host={folder}"
    finally:
        run("pg_ctl", "-m", "immediate", "stop")


def sql(url: str, statement: str) -> str:
    return subprocess.run(["psql", "-Atc", statement, url], capture_output=True, check=True, text=True).stdout


def empty(library: str) -> None:
    if library.startswith("postgresql:"):
        sql(library, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    else:
        Path(library).unlink(missing_ok=True)


def size_of(library: str) -> int:
    if library.startswith("postgresql:"):
        return int(sql(library, "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"))
    return Path(library).stat().st_size


def time_real_history(library: str, folder: str) -> None:
    parse = [sys.executable, "-c", PARSE, folder]
    imports = []
    for _ in range(3):
        empty(library)
        imports.append(measure([PROGRAM, "library", "add", library, folder]).seconds / measure(parse).seconds)
    share = size_of(library) / sum(path.stat().st_size for path in Path(folder).rglob("*.json"))
    history, reading, baseline = median_costs(
        [[PROGRAM, "history", library], [PROGRAM, "history", library, "--filter", "^$"], parse], 3)
    print(f"  real history: size {share:.3f} (target 0.125), import {sorted(imports)[1]:.2f} (target 1),",
          f"history {history.seconds / baseline.seconds:.2f} (target 0.15),",
          f"without finding steps {reading.seconds / baseline.seconds:.2f}")


def random_run() -> str:
    """In Bencher's format, the smallest for one value a benchmark."""
    return json.dumps({f"b{series}": {"latency": {"value": round(random.gauss(1000, 10), 3)}}
                       for series in range(SERIES)}, separators=(",", ":"))


def write_commits(folder: Path, count: int) -> None:
    """A hundred sets of values take turns."""
    bodies = [random_run() for _ in range(100)]
    for commit in range(count):
        path = folder / f"r{commit}.json"
        if commit < len(bodies):
            path.write_text(bodies[commit])
        elif not path.exists():
            path.hardlink_to(folder / f"r{random.randrange(len(bodies))}.json")


def costs_at(library: str, folder: Path, commits: int) -> list[Cost]:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    write_commits(folder, commits)
    change = folder.parent / "change.json"
    change.write_text(random_run())
    empty(library)
    added = measure([PROGRAM, "library", "add", library, str(folder)])
    return [added, *median_costs([[PROGRAM, "check", str(change), "--history", library, "--threshold", "50"],
                                  [PROGRAM, "history", library, "--newest", "200", "--filter", "^b7$"]], 3),
            measure([PROGRAM, "history", library])]


def time_growth(library: str, folder: Path) -> None:
    small, medium, large = (costs_at(library, folder, millions * 1_000_000 // SERIES) for millions in (1, 10, 100))
    for work, index in (("import", 0), ("history", 3)):
        cost = large[index]
        print(f"  100 million: {work} {cost.seconds:.0f} s, {cost.seconds / medium[index].seconds:.1f} times",
              f"10 million (target 12), {cost.peak_bytes >> 20} MiB (target 1024)")
    print(f"  {size_of(library) / 1e8:.1f} bytes a value")
    results, examples = median_costs([[WINDOW, "open", library, "Results"], [WINDOW, "compare"]], 3)
    print(f"  the window's first results: {results.seconds / examples.seconds:.1f} times the examples' (target 2)")
    print(f"  against a million: check {large[1].seconds / small[1].seconds:.2f},",
          f"one benchmark over 200 commits {large[2].seconds / small[2].seconds:.2f} (targets 2)")


def main() -> None:
    random.seed(1)
    with tempfile.TemporaryDirectory() as name, server(Path(name)) as url:
        for engine, library in (("SQLite", f"{name}/team.benchlib"), ("PostgreSQL", url)):
            if os.environ.get("ENGINE", engine) != engine:
                continue
            print(engine)
            for folder in sys.argv[1:]:
                time_real_history(library, folder)
            time_growth(library, Path(name, "generated"))
            empty(library)


if __name__ == "__main__":
    main()
