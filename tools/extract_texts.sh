#!/usr/bin/env bash
# Prints a template for translators, with every text that users see. Needs gettext.
set -euo pipefail
cd "$(dirname "$0")/.."
find app models views -name '*.cpp' | sort |
    xgettext --files-from=- --output=- --from-code=UTF-8 --qt --package-name=Benchlens --keyword \
        --keyword=phrase --keyword=QT_TR_NOOP --keyword=shareShown --keyword=counted:2 --keyword=counted:3
