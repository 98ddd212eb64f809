#!/usr/bin/env bash
# Takes the manual's pictures from the real window. Needs xvfb, xauth, openbox, xdotool and imagemagick.
set -euo pipefail
cd "$(dirname "$0")/.."
[[ ${1:-} == --inside ]] || exec xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24' tools/screenshots.sh --inside

XDG_CONFIG_HOME=$(mktemp -d)
export XDG_CONFIG_HOME
trap 'kill $(jobs -p); rm -rf "$XDG_CONFIG_HOME"' EXIT
openbox &
sleep 1
build/benchlens --examples &
window=$(xdotool search --sync --onlyvisible --name 'Benchlens$')
xdotool windowactivate --sync "$window"

# Goes to a page by its number, clicks a place on it, and saves the picture under a name.
shoot() {
    xdotool sleep 1 key "ctrl+$1" sleep 1 mousemove --window "$window" "$2" "$3" click 1 mousemove 0 0 sleep 1
    import -window "$window" -strip "docs/images/$4.png"
}

shoot 2 330 195 compare
shoot 3 330 225 history
shoot 5 330 175 autotune
shoot 6 330 160 tensor
shoot 8 330 600 explore
