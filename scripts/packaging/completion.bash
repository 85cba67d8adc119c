#!/usr/bin/env bash
# Bash completion for plywood. It reads the commands and flags from --help, and falls back on files.

# The words of the first column of a help text, as far as the pattern describes them.
_plywood_column() {
    "${@:2}" --help 2>/dev/null | sed -En "s/^  $1.*/\\1/p"
}

_plywood() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices='' games
    games=$(_plywood_column "$command ([a-z]+) " "$program" 2>/dev/null)
    if ((COMP_CWORD == 1)); then
        choices="$(_plywood_column '([a-z]+) ' "$program" | grep -v plywood) --help --version"
    elif [[ $previous =~ ^--?config$ ]]; then
        local file shipped
        shipped=$(dirname "$(command -v "$program")")/../share/plywood
        for file in "$shipped"/*.ini; do
            choices+=" $(basename "$file" .ini)"
        done
    elif [[ $word == -* ]]; then
        choices=$(_plywood_column '(--?[a-z][a-z-]*)' "$program" "$command" ${games:+"${COMP_WORDS[2]}"})
    elif ((COMP_CWORD == 2)); then
        [[ $command =~ ^(match|play|analyse|openings|tune|solve)$ ]] && games="kalah clobber gobblet hex labyrinth"
        choices=$games
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word" | sort -u)
}

complete -o default -F _plywood plywood
