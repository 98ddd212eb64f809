#!/usr/bin/env python3
"""Run clang-tidy on every source file of a build, except those that have passed with the same content."""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "benchlens-tidy"
TIDY = "clang-tidy-19"
LAYERS = [ROOT / name for name in ("app", "models", "programs", "tests", "views")]
# Skipping the bodies of templates that a file never uses saves much of the time spent in Qt's headers.
FASTER = ["-fdelayed-template-parsing", "-Wno-delayed-template-parsing-in-cxx20"]
# Clang finds a deprecated call inside libstdc++ 12; the build itself rejects those of the project.
QUIETER = ["-Wno-deprecated-declarations"]
UNITY = "--checks=-bugprone-suspicious-include"  # including .cpp files is what a unity file does
GCC_ONLY = re.compile(
    r" -Winvalid-pch| -include \S+cmake_pch\.hxx| -Wshadow=local| -Wno-subobject-linkage| -Wno-maybe-uninitialized"
    r"| -fopenmp| --param\S+| -o \S+| -c \S+"
)


@functools.cache
def included_by(path: Path) -> list[Path]:
    names = re.findall(r'^#include "(.+)"', path.read_text(encoding="utf-8"), re.MULTILINE)
    return [folder / name for name in names for folder in (path.parent, *LAYERS) if (folder / name).is_file()]


def with_headers(source: Path) -> list[Path]:
    paths = [source]
    for path in paths:
        paths.extend(header for header in included_by(path) if header not in paths)
    return paths


def is_own_code(source: Path) -> bool:
    """A unity file includes a folder's sources, so that Qt's headers are parsed once for all of them."""
    return source.parent.name == "Unity" or any(source.is_relative_to(layer) for layer in LAYERS)


def check(source: Path, flags: list[str], version: bytes) -> bool:
    digest = hashlib.sha256(version + " ".join(flags).replace(str(ROOT), "").encode())
    for path in (ROOT / ".clang-tidy", *sorted(ROOT.glob("proto/*.proto")), *with_headers(source)):
        digest.update(path.read_bytes().replace(bytes(ROOT), b""))
    passed = CACHE / digest.hexdigest()
    if passed.exists():
        return True
    command: list[str | Path] = [TIDY, "--quiet", UNITY, source, "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        passed.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("--only", default="", metavar="REGEX", help="check only the paths that match")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    args = parser.parse_args()

    CACHE.mkdir(parents=True, exist_ok=True)
    version = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout
    flags = {
        Path(entry["file"]): shlex.split(GCC_ONLY.sub("", entry["command"]))[1:] + FASTER + QUIETER
        for entry in json.loads((args.build / "compile_commands.json").read_text(encoding="utf-8"))
        if is_own_code(Path(entry["file"])) and re.search(args.only, entry["file"])
    }
    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(pool.map(lambda source: check(source, flags[source], version), flags))
    print(f"clang-tidy: {results.count(True)} of {len(results)} translation units are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
