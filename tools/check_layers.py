#!/usr/bin/env python3
"""Check that every include follows the layers in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MODELS = ["base", "results", "formats", "analysis", "vcs", "sources", "query", "probe", "items", "workspace"]
LAYERS = [*(f"models/{name}" for name in MODELS), "views", "app"]

# Includes that the order alone would allow.
FORBIDDEN = {"models/analysis": {"models/formats"}, "models/items": {"models/probe"}}

# The headers of a library or platform, and the paths that alone may include them.
CONFINED = {
    r"google/protobuf/|absl/|\w+\.pb\.h|simdjson|archive(_entry)?\.h|zlib\.h": ("models/formats/",),
    r"hwloc": ("models/probe/",),
    r"qcustomplot": ("views/charts/",),
    r"Q(Widget|Application|GuiApplication|Painter|Dialog)$": ("views/", "app/"),
    r"linux/|sys/(?!(stat|ioctl)\.h)|(malloc|sched|fcntl)\.h": ("models/probe/linux/",),
    # Qt cannot tell whether a stream is a terminal, how wide that is, or whether a path is the standard output.
    r"unistd\.h|sys/(stat|ioctl)\.h": ("models/probe/linux/", "app/cli/terminal.cpp"),
}


def layer_of(path: Path) -> str:
    return next(layer for layer in LAYERS if path.is_relative_to(ROOT / layer))


def faults_in(source: Path) -> Iterator[str]:
    own = layer_of(source)
    name = source.relative_to(ROOT).as_posix()
    for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), 1):
        include = re.match(r'#include [<"](.+)[>"]', line)
        if not include:
            continue
        header = include[1]
        for found in filter(Path.is_file, (ROOT / top / header for top in ("models", "views", "app"))):
            other = layer_of(found)
            if LAYERS.index(other) > LAYERS.index(own) or other in FORBIDDEN.get(own, ()):
                yield f"{name}:{number}: {own} must not include {other} ({header})"
        for pattern, places in CONFINED.items():
            if re.match(pattern, header) and not name.startswith(places):
                yield f"{name}:{number}: {header} belongs in {' or '.join(places)}"


def main() -> int:
    sources = [path for top in ("models", "views", "app") for path in (ROOT / top).rglob("*.[ch]*")]
    faults = [fault for source in sorted(sources) for fault in faults_in(source)]
    print("\n".join(faults) or f"The includes of {len(sources)} files follow the layers.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
