# Bash completion for molten. Commands, options, presets and settings all come from the program.
# shellcheck shell=bash

_molten_settings() {
    { "$1" show volcano && "$1" show lamp; } |
        awk -F'[][ ]' '/^\[/ { section = $2 } /^[a-z]/ { print section "." $1 "=" }'
}

_molten_scenes() {
    echo volcano lamp
    "$1" list | cut -d' ' -f1
}

_molten() {
    # Bash splits words at ':' and '=', so take them from the line instead.
    local program=$1 line=${COMP_LINE:0:COMP_POINT} before
    local word=${line##*[ =]}
    read -ra before <<<"${line%"$word"}"
    local previous=${before[-1]%=} help takes offers=
    help=$("$program" --help) || return
    [[ $previous == -o ]] && previous=--output
    takes=$(awk -v option="$previous" '$1 == option && /^  --[a-z-]* [^ ]/ { print $2 }' <<<"$help")

    case $takes in
    FILE* | DIR) compopt -o default ;;
    SECTION*) offers=$(_molten_settings "$program") && compopt -o nospace ;;
    *'|'* | -) offers=${takes//|/ } ;;
    '' | SCENE)
        if [[ $word == -* ]]; then
            offers=$(awk '/^  --/ { print $1 }' <<<"$help")
        else
            offers=$(_molten_scenes "$program")
            ((${#before[@]} > 1)) || offers+=" $(awk '/^  molten [a-z]/ { print $2 }' <<<"$help")"
            compopt -o default
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
    [[ $word != *:* || $COMP_WORDBREAKS != *:* ]] || COMPREPLY=("${COMPREPLY[@]#*:}")
}

complete -F _molten molten
