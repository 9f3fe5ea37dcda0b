#compdef ttt
# TAB completion for ttt in zsh.

_ttt() {
    local value description line="${words[1,CURRENT-1]} $PREFIX"
    local -a candidates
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
