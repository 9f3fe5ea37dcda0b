# TAB completion for ttt in bash 4 or later.

_ttt() {
    local value description
    COMPREPLY=()
    while IFS=$'\t' read -r value description; do
        if [[ $value == :files ]]; then
            compopt -o bashdefault -o default
        else
            COMPREPLY+=("$value")
        fi
    done < <(_TTT_COMPLETE_LINE=${COMP_LINE:0:COMP_POINT} command ttt 2>/dev/null)
}

complete -F _ttt ttt
