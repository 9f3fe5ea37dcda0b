# TAB completion for ttt in fish.

function __ttt_candidates
    set -lx _TTT_COMPLETE_LINE (commandline --current-process --cut-at-cursor | string collect)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l option (string match --regex -- '^--[^=]*=' "$typed")
    for candidate in (command ttt 2>/dev/null)
        if test "$candidate" = :files\t
            # An unknown command's arguments complete as files do, quotes and all.
            set -l path (string replace -- "$option" '' "$typed")
            set candidate (complete --do-complete "__ttt_any_file $path")
        end
        printf '%s\n' "$option"$candidate
    end
end

complete --command ttt --no-files --keep-order --arguments '(__ttt_candidates)'
