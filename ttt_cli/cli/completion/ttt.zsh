#compdef ttt
# TAB completion for ttt in zsh.

_ttt() {
    local word value description line
    local -a candidates
    # $words leaves out the variables that are set before the command.
    for word in ${(z)LBUFFER}; do
        case $word in
            (';' | '&&' | '||' | '|' | '&') line= ;;
            ([A-Z]*=*) line+="$word " ;;
        esac
    done
    line+="${words[1,CURRENT-1]} ${(q)PREFIX}"
    compset -P 1 '--*='
    while IFS=$'\t' read -r value description; do
        if [[ $value == :files ]]; then
            _files
            return
        fi
        candidates+=("$value${description:+:$description}")
    done < <(_TTT_COMPLETE_LINE=$line command ttt 2>/dev/null)
    _describe ttt candidates
}

# From fpath this file is run to complete; when sourced, it only has to register.
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _ttt "$@"
else
    compdef _ttt ttt
fi
