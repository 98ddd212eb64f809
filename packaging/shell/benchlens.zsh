#compdef benchlens
# Commands and options come from the program's help; anything else is a path.
local -a commands command choices
((${words[(i)--]} < CURRENT)) && { _files; return }
commands=(${(f)"$(${~words[1]} --help 2>/dev/null | sed -n '/^Commands/,/^$/s/^  \([a-z]*\)  */\1:/p')"})
((CURRENT > 2)) && [[ -n ${commands[(r)${(b)words[2]}:*]} ]] && command=($words[2])
if [[ $PREFIX == -* ]]; then
    choices=(${(f)"$(${~words[1]} $command --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')"})
elif [[ $words[CURRENT-1] == --format ]]; then
    choices=(table json)
    [[ $command == bisect ]] || choices+=(csv markdown)
elif ((CURRENT == 2)); then
    _alternative 'commands:command:{_describe command commands}' 'files:path:_files'
    return
elif ((CURRENT == 3 && $#command)); then
    choices=(${(f)"$(${~words[1]} $command --help 2>/dev/null | sed -n '/is one of:$/,/^$/s/^  \([a-z]*\)  */\1:/p')"})
fi
if (($#choices)); then _describe choice choices; else _files; fi
