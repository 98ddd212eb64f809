#!/usr/bin/env bash
# Takes the manual's pictures from the real window. Needs xvfb, xauth, openbox, xdotool and imagemagick.
# BENCHLENS names the program, if it is not build/benchlens.
set -euo pipefail
cd "$(dirname "$0")/.."
[[ ${1:-} == --inside ]] || exec xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24' tools/screenshots.sh --inside

program=${BENCHLENS:-build/benchlens}
examples=resources/examples
scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_STATE_HOME=$scratch/state
trap 'kill $(jobs -p); rm -rf "$scratch"' EXIT
openbox &
sleep 1

# Ends the previous window, and opens one with these arguments and no remembered settings.
start() {
    if [[ -n ${process:-} ]]; then
        kill "$process"
        wait "$process" || true
        rm -rf "${scratch:?}"/*
    fi
    "$program" "$@" &
    process=$!
    window=$(xdotool search --sync --onlyvisible --all --pid "$process" --name 'Benchlens$')
    xdotool windowactivate --sync "$window" sleep 2
}

# Goes to a page by its number, clicks a place on it, and saves the picture under a name.
shoot() {
    xdotool sleep 1 key "ctrl+$1" sleep 1 mousemove --window "$window" "$2" "$3" click 1 mousemove 0 0 sleep 1
    import -window "$window" -strip "docs/images/$4.png"
}

start --examples
shoot 2 330 195 compare
shoot 3 330 225 history
shoot 5 330 175 autotune
shoot 6 330 160 tensor

start $examples/sweep
shoot 8 1100 600 explore

"$program" chart compare $examples/before $examples/after --preset readme -o docs/images/guide-change.png
start $examples/nightly
shoot 3 330 225 guide-history
start $examples/nightly $examples/change
shoot 7 290 182 guide-team
