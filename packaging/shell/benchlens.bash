# shellcheck shell=bash
# Commands and options come from the program's help; anything else is a path.
_benchlens() {
    local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} commands choices='' program=${1/#\~/$HOME}
    [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *' -- '* ]] && return # what follows is another program's
    commands=$("$program" --help 2>/dev/null | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
    ((COMP_CWORD > 1)) && grep -qxF -- "$command" <<<"$commands" || command=''
    if [[ $word == -* ]]; then
        choices=$("$program" ${command:+"$command"} --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    elif [[ $3 == --format ]]; then
        choices='table json'
        [[ $command == bisect ]] || choices+=' csv markdown'
    elif ((COMP_CWORD == 1)); then
        choices=$commands
    elif ((COMP_CWORD == 2)) && [[ $command ]]; then
        choices=$("$program" "$command" --help 2>/dev/null | sed -n '/is one of:$/,/^$/s/^  \([a-z]*\) .*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _benchlens benchlens
