#!/usr/bin/env bash
# Prints the manual page, made from the program's own help so that the two cannot disagree.
set -euo pipefail
program=$1

verbatim() {
    printf ".in 0\n.nf\n"
    "$program" "$@" --help | fold -s -w 80 | sed -e 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/'
    echo .fi
}

cat <<END
.TH BENCHLENS 1 "" "$("$program" --version)"
.SH NAME
benchlens \\- browse and compare benchmark results
.SH DESCRIPTION
END
verbatim
for command in $("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    echo ".SH BENCHLENS ${command^^}"
    verbatim "$command"
done
printf '.SH SEE ALSO\nThe manual, in share/doc/benchlens.\n'
