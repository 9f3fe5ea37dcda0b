"""The manual's transcripts and examples work, and its generated parts are current."""

import re
import subprocess
import sys

import pytest
from support import NEW, ROOT, X_WINS, Ttt, example, finish, need, unix

from ttt_cli.cli.commands import ttt as group

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
sh = Ttt("sh", "-c")


@unix("runs sh")
@pytest.mark.parametrize("page", ["README.md", "docs/scripting.md"])
def test_transcripts(home, page):
    text = (ROOT / page).read_text()
    for setup in re.findall(r"<!-- given: (.*) -->", text):
        sh.ok(setup)
    blocks = re.findall(r"```console\n(.*?)```", text, re.DOTALL)
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*?)(?=\$|\Z)", "".join(blocks), re.MULTILINE)
    assert len(steps) == text.count("\n$ ") > 0
    for command, expected in steps:
        out = sh(command, stderr=subprocess.STDOUT).out
        assert out.replace(str(home), "/home/luis") == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]+)#?(.*?)\)", page.read_text()):
        assert (page.parent / target).exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in (page.parent / target).read_text().lower()


def test_the_reference_and_the_man_page_are_current():
    arguments = ["--check", "-P", "-I", "docs", "docs/commands.md", "docs/ttt.1"]
    assert Ttt(sys.executable, "-m", "cogapp")(*arguments, cwd=ROOT).code == 0


def test_the_man_page_renders_without_warnings():
    need("groff")
    assert "ttt move best" in Ttt("groff").ok("-man", "-ww", "-Tascii", ROOT / "docs/ttt.1")


@pytest.mark.parametrize("name", group.commands)
def test_every_help_has_examples_that_parse(ttt, name):
    examples = ttt.ok(name, "-h").split("Examples:\n")[1]
    commands = re.findall(r"ttt ([\w -]+)", examples)
    assert any(command.startswith(name) for command in commands)
    for command, *arguments in map(str.split, commands):
        assert group.commands[command].make_context(command, arguments).args == []


def test_the_top_level_help_shows_how_to_start_and_then_the_main_commands(ttt):
    start, commands = ttt.ok("--help").split("Commands:")
    assert "ttt new --x Luis --o Oscar" in start
    assert re.findall(r"\n  (\w+)", commands)[:5] == ["new", "move", "show", "score", "reset"]


@unix("runs sh")
def test_two_shells_and_a_link(ttt, home):
    def here(name):
        return example(name).replace("/srv/games", str(home / "games"))

    players = [sh.start(here("oscar")), sh.start(here("luis"))]
    assert [finish(player).code for player in players] == [0, 0]
    assert "Oscar (O) took 1" in sh.ok(here("link"))


def test_best_of_five_is_right_on_its_second_run(ttt):
    need("jq")
    for _ in range(2):
        sh.ok(example("best-of-five"))
        score = ttt.json("show", "--game", "best-of-five")["score"]
        assert 3 <= sum(score.values()) <= 5
        assert score["X"] == 3 or (score["X"] < 3 and sum(score.values()) == 5)


def test_the_bot_tells_the_end_of_a_match_from_failure(ttt, path):
    need("jq")
    assert sh(example("bot"))[:2] == (1, "")
    ttt.ok("new", "--o", "Oscar", "--computer", "x")
    assert sh.ok(example("bot")) == "Match over.\n"
    assert ttt.json("show")["status"] == "drawn"


@pytest.mark.parametrize(
    ("played", "answer"),
    [("14259", "ttt new"), ("1", "ttt resign; ttt new; ttt move 5"), ("1", "ttt resign; ttt new")],
    ids=["its own move ends it", "the opponent ends it and opens", "the opponent ends it"],
)
def test_the_bot_stops_even_if_a_rematch_begins_before_it_looks(ttt, game, played, answer):
    need("jq")
    ttt.moves(played)
    opponent = f"(unset TTT_PLAYER; {answer.replace('ttt', 'command ttt')}) > /dev/null"
    at_once = f"""ttt() {{
        if [ "$1" = wait ]; then set -- "$@" --timeout 0.2; fi
        command ttt "$@" && if [ "$1" = move ]; then {opponent}; fi
    }}\n"""
    assert sh.ok(at_once + example("bot")) == "Match over.\n"
    assert ttt.json("show")["score"] == {"X": 0, "O": 1, "draws": 0}


@unix("runs sh")
def test_the_prompt_notice(ttt, path, monkeypatch):
    monkeypatch.setenv("TTT_PLAYER", "Luis")
    program = f"PS1='> '\n{example('prompt')}" + 'eval "printf %s \\"$PS1\\""'
    assert sh.ok(program) == "> "
    ttt.ok(*NEW)
    assert sh.ok(program) == "[your turn] > "
    ttt.moves("5")
    assert sh.ok(program) == "> "


def test_the_python_bot(ttt, game):
    for _ in range(2):
        Ttt(sys.executable, "-c").ok(example("python-bot"))
    assert ttt.json("resign")["moves"] == [5, 1]
    assert Ttt(sys.executable, "-c")(example("python-bot")).err.strip() == "The match is over."


def test_the_format_example_is_what_ttt_writes(ttt, path):
    path.write_text(example("file"))
    ttt.moves("9")
    ttt.ok("undo")
    assert re.sub(r"\s*\n", "\n", path.read_text()) == example("file")


def test_mending_a_name_and_a_cleared_score_by_hand(ttt, path):
    ttt.ok("new", "--x", "Lius", "--o", "Oscar")
    ttt.moves(X_WINS)
    path.write_text(path.read_text().replace('"name": "Lius"', '"name": "Luis"'))
    before = ttt.json("new", "--as", "Luis")["score"]
    ttt.ok("reset")
    assert "it was Luis 1, Oscar 0, draws 0" in ttt.ok("log")
    path.write_text(path.read_text().replace('"Luis", "past_wins": 0', '"Luis", "past_wins": 1'))
    assert ttt.json("show")["score"] == before == {"X": 1, "O": 0, "draws": 0}
