#!/usr/bin/env bash
# Prints the manual page, made from the program's own help so that the two cannot disagree.
set -euo pipefail
program=$1

help() {
    "$program" "$@" --help | sed 's/\\/\\e/g; s/-/\\-/g'
}

# Turns a help text into paragraphs and lists. Options from --as on belong to every command, and stand only once.
as_roff() {
    help "$@" | awk -v is_command=$# '
        /^Usage: / { print ".B " substr($0, 8); next }
        /^$/ { print ".PP"; is_common = 0; next }
        /^  \\-\\-as / { is_common = is_command }
        is_common { next }
        /^   / { sub(/^ +/, ""); print "\\&" $0; next }
        /^  benchlens/ { print ".RS\n\\&" substr($0, 3) "\n.RE"; next }
        /^  / && match(substr($0, 3), /  +/) {
            print ".TP\n.B " substr($0, 3, RSTART - 1) "\n\\&" substr($0, 2 + RSTART + RLENGTH); next
        }
        { print "\\&" $0 }'
}

cat <<END
.TH BENCHLENS 1 "" "$("$program" --version)"
.nh
.ad l
.SH NAME
benchlens \\- browse and compare benchmark results
.SH SYNOPSIS
END
as_roff
printf '.SH COMMANDS\nEach also takes the options above for reading files.\n'
for command in $("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    echo ".SS $command"
    as_roff "$command"
done
cat <<END
.SH FILES
.TP
.I ~/.config/benchlens
The layout, the theme, recent files and saved jobs.
.TP
.I ~/.local/share/benchlens
Unsaved work, and the results of jobs that the window ran.
.SH SEE ALSO
The manual, in
.I /usr/share/doc/benchlens
or below another prefix.
END
