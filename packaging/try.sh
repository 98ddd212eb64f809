#!/usr/bin/env bash
# Tries each part of an installed Benchlens that loads a plugin, a font or a helper, and leaves the results in the
# current folder. It needs an X display and a Wayland one. Usage: packaging/try.sh PROGRAM
set -euxo pipefail
benchlens=$1

"$benchlens" compare :/examples/before :/examples/after >compare.txt
for format in png svg; do
    "$benchlens" chart compare :/examples/before :/examples/after -o "chart.$format" 2>&1 | tee -a messages.txt
done
"$benchlens" report :/examples/history -o report.pdf 2>&1 | tee -a messages.txt
grep -q DejaVuSans report.pdf

"$benchlens" library add team.benchlib :/examples/history
"$benchlens" history team.benchlib >history.txt
# Only a driver that has loaded looks for the socket.
"$benchlens" library list "postgresql:///none?host=$PWD" 2>postgresql.txt || true
grep -q PGSQL postgresql.txt

"$benchlens" run --repetitions 1 -o suite >suite.txt
"$benchlens" run --repetitions 1 -o command -- sh -c 'env >environment.txt'
if grep -E '^(LD_|QT_|FONTCONFIG_)' environment.txt; then exit 1; fi

for platform in offscreen xcb wayland; do
    QT_QPA_PLATFORM=$platform timeout 5 "$benchlens" --examples 2>>messages.txt || (($? == 124))
done
# With these complaints it still starts, but has no fonts or no title bar.
if grep -E 'Fontconfig|EGL|wayland-egl' messages.txt; then exit 1; fi
