#!/usr/bin/env bash
# Writes or updates a translator's .ts file with every text that users see. Needs Qt's lupdate (qt6-l10n-tools).
set -euo pipefail
target=$(realpath "${1:?Usage: extract_texts.sh FILE.ts}")
cd "$(dirname "$0")/.."
PATH=/usr/lib/qt6/bin:$PATH lupdate -I models -I views -I app app models views -ts "$target"
