#!/usr/bin/env bash
# Prints a template for translators, with every text that users see. Needs gettext.
set -euo pipefail
cd "$(dirname "$0")/.."

extract() {
    find app models views -name '*.cpp' | sort |
        xgettext --files-from=- --output=- --from-code=UTF-8 --qt --package-name=Benchlens --keyword "${@/#/--keyword=}" |
        sed s/CHARSET/UTF-8/
}

# In two passes, since xgettext takes only one argument of a call.
msgcat --use-first <(extract phrase QT_TR_NOOP shareShown counted:2) <(extract counted:3)
