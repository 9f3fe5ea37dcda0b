"""What TAB offers, from `ttt` itself and in the three real shells."""

import errno
import os
from unittest import mock

import pexpect
import pytest
from support import NEW, ROOT, TIMEOUT, X_WINS, locked, need

from ttt_cli.system import native

FILES = {"bash": "ttt.bash", "zsh": "_ttt", "fish": "ttt.fish"}
COMPLETIONS = ROOT / "completions"


@pytest.mark.parametrize("shell", FILES)
def test_the_committed_script_is_what_ttt_prints(either, shell):
    assert either.ok("completion", shell) == (COMPLETIONS / FILES[shell]).read_text()


@pytest.fixture
def games(ttt, home, monkeypatch):
    monkeypatch.setenv("TTT_DIR", str(home / "games"))
    ttt.ok(*NEW)
    ttt.moves("5")
    ttt.ok("new", "--x", "$(touch pwned)", "--o", "Ana", "--game", "lunch")
    ttt.moves(X_WINS[:-1] + "68", "--game", "lunch")
    ttt.ok("new", "--file", "games/not a name.json")
    ttt.ok("new", "--file", "my game.json")
    ttt.ok("new", "--file", "old games/last.json")
    return home / "games"


@pytest.fixture
def offered(ttt):
    def offered(line):
        with mock.patch.dict(os.environ, _TTT_COMPLETE_LINE=line):
            return " ".join(line.split("\t")[0] for line in ttt.ok().splitlines())

    return offered


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ttt s", "show score set"),
        ("ttt new --f", "--first --force --file"),
        ("ttt new --level ", "easy medium perfect"),
        ("ttt move ", "1 2 3 4 6 7 8 9 best"),
        ("ttt move 2 ", ""),
        ("ttt --game lunch move ", "3 7 9 best"),
        ("ttt move --file=~/games/lunch.json ", "3 7 9 best"),
        ('ttt move --file "$HOME/games/lunch.json" b', "best"),
        ("ttt show --game ", "default lunch"),
        ("ttt show --as ", "Luis Oscar"),
        ("ttt show --game lunch --as ", "x Ana"),
        ("ttt show --as 'Os", "Oscar"),
        ("ttt move --game absent ", ""),
        ("ttt move --game ../bad ", ""),
        ("ttt move --file . ", ""),
        ("ttt bogus --help --version x", ""),
        ("ttt", ""),
        ("ttt help re", "reset resign"),
        ("TTT_GAME=lunch ttt move ", "3 7 9 best"),
        ("A=b TTT_FILE=~/games/lunch.json ttt move ", "3 7 9 best"),
        ("TTT_GAME=lunch ttt move --game default 1", "1"),
    ],
)
def test_candidates(games, offered, line, expected):
    assert offered(line) == expected
    assert len(os.listdir(games)) == 3


def test_the_variables_choose_the_game(games, offered, monkeypatch):
    monkeypatch.setenv("TTT_GAME", "lunch")
    assert offered("ttt move ") == "3 7 9 best"


def test_completion_neither_waits_nor_complains(games, offered, monkeypatch, clock):
    with locked(games / "default.json"):
        assert offered("ttt move ") == ""
    (games / "default.json").write_text("{")
    assert offered("ttt move ") == ""
    monkeypatch.setattr(native, "lock", mock.Mock(side_effect=OSError(errno.ENOLCK, "no")))
    assert offered("ttt move --game lunch ") == "3 7 9 best"
    assert clock.now == 0


ZSH_INIT = "autoload -U compinit; compinit -uD"
SHELLS = {
    "bash": ("bash --norc", 'eval "$(ttt completion bash)"'),
    "zsh sourced": ("zsh -f", f'{ZSH_INIT}; eval "$(ttt completion zsh)"'),
    "zsh from fpath": ("zsh -f", f"fpath=('{COMPLETIONS}' $fpath); {ZSH_INIT}"),
    "fish": ("fish --no-config", "ttt completion fish | source"),
}
TABS = {
    "ttt mo": "<move>",
    "ttt new --comp": "<new><--computer>",
    "ttt show --game l": "<show><--game><lunch>",
    "ttt show --game=l": "<show><--game=lunch>",
    "ttt show --as O": "<show><--as><Oscar>",
    "ttt --game=lunch move 7": "<--game=lunch><move><7>",
    "ttt move --file my\\ game.json b": "<move><--file><my game.json><best>",
    "ttt show --file my": "<show><--file><my game.json>",
    "ttt show --file=my": "<show><--file=my game.json>",
    **{
        f"ttt show --file{between}{path}": f"<show><--file{after}old games/last.json>"
        for between, after in ((" ", "><"), ("=", "="))
        for path in ("old\\ games/l", "'old games/l", '"old games/l', "'old games'/l")
    },
    "ttt show --file ~/old\\ games/l": "<show><--file><HOME/old games/last.json>",
    "ttt show --file $HOME/my": "<show><--file><HOME/my game.json>",
}
BASH_TABS = {"ttt show --file $HOM\tmy": "<show><--file><HOME/my game.json>"}
# Bash does not show a completion function the variables before the command.
OTHER_TABS = {"true; TTT_GAME=lunch ttt show --as A": "<show><--as><Ana>"}


@pytest.mark.slow
@pytest.mark.parametrize(("command", "setup"), SHELLS.values(), ids=SHELLS)
def test_tab_in_a_real_shell(games, monkeypatch, command, setup):
    need(command.split()[0])
    monkeypatch.setenv("TERM", "dumb" if "fish" in command else "vt100")
    # From then on `ttt` at the prompt prints its arguments, which shows what TAB inserted.
    spy = "function ttt; printf '<%s>' $argv; end"
    if "fish" not in command:
        spy = "ttt() { printf '<%s>' \"$@\"; }"
    with pexpect.spawn(command, timeout=TIMEOUT, encoding="utf-8", dimensions=(24, 500)) as shell:
        shell.sendline(f"{setup}; {spy}; ttt ready")
        shell.expect_exact("<ready>")
        for typed, expected in (TABS | (BASH_TABS if "bash" in command else OTHER_TABS)).items():
            # A finished completion ends in a space, which makes the next word a separate one.
            shell.sendline(f"{typed}\tend")
            shell.expect(r"(<[^%>]*>)*<[^%>]*end>")
            assert shell.after.replace(os.getcwd(), "HOME") == f"{expected}<end>", typed


def test_a_player_named_like_an_option_is_offered_by_mark(ttt, games, offered):
    ttt.ok("set", "--o=--json")
    assert offered("ttt show --as ") == "Luis o"


def test_a_line_over_the_limit_gets_no_candidates(games, offered):
    assert offered(f"ttt move --as {'a' * 10_000} ") == ""
