"""The manual's transcripts and examples work, and its generated parts are current."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import NEW, ROOT, SCRIPT, X_WINS, Ttt, example, finish, need, unix

from ttt_cli.cli.commands import ttt as group

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
sh = Ttt("sh", "-euc")


@unix("runs sh")
@pytest.mark.parametrize("page", ["README.md", "docs/commands.md", "docs/scripting.md"])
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
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?(.*?)\)", page.read_text()):
        linked = page.parent / (target or page.name)
        assert linked.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in linked.read_text().lower()


@pytest.mark.parametrize("name", ["installing", "playing-together", "scripting", "game-file"])
def test_every_shell_recipe_is_named_in_a_test(name):
    tests = "".join(path.read_text("utf-8") for path in ROOT.glob("tests/**/test_*.py"))
    page = (ROOT / f"docs/{name}.md").read_text("utf-8")
    recipes = re.findall(r"<!-- example: (\S+) -->\n```sh", page)
    assert len(recipes) == page.count("```sh")
    assert all(re.search(f"[\"']{recipe}[\"']", tests) for recipe in recipes)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_recipe_that_could_close_or_change_a_terminal_is_a_file(page):
    for recipe in re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if re.search(r"^set -|^trap |\bexit \d", recipe, re.MULTILINE):
            assert recipe.startswith("#!/bin/sh")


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


def test_the_top_level_help_lists_the_main_commands_first(ttt):
    commands = re.findall(r"\n  (\w+)", ttt.ok("--help").split("Commands:")[1])
    assert commands[:5] == ["new", "move", "show", "score", "reset"]


@unix("runs sh")
def test_two_shells_and_a_link(ttt, home):
    def here(name):
        return example(name).replace("/srv/games", str(home / "games"))

    players = [sh.start(here("oscar")), sh.start(here("luis"))]
    assert [finish(player).code for player in players] == [0, 0]
    assert "Oscar (O) took 1" in sh.ok(here("link"))
    (home / "games/lunch.json").rename(home / "games/lunch (1).json")
    assert "Oscar (O) took 1" in sh.ok(here("unrecognised"))


@pytest.mark.parametrize("shell", ["sh", "zsh"])
def test_best_of_five_is_right_on_its_second_run(ttt, shell):
    need("jq", shell)
    for _ in range(2):
        Ttt(shell, "-euc").ok(example("best-of-five"))
        score = ttt.json("show", "--game", "best-of-five")["score"]
        assert 3 <= sum(score.values()) <= 5
        assert score["X"] == 3 or (score["X"] < 3 and sum(score.values()) == 5)


@pytest.mark.parametrize("shell", ["sh", "zsh"])
def test_the_bot_tells_the_end_of_a_match_from_failure(ttt, path, shell):
    need("jq", shell)
    assert Ttt(shell, "-euc")(example("bot"))[:2] == (1, "")
    ttt.ok("new", "--o", "Oscar", "--computer", "x")
    assert Ttt(shell, "-euc").ok(example("bot")) == "Match over.\n"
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


def test_the_notice_of_whose_turn_it_is(ttt, home):
    need("jq")
    script = home / ".local/bin/your-turn"
    script.parent.mkdir(parents=True)
    script.write_text(example("your-turn"))
    script.chmod(0o755)
    script.with_name("ttt").symlink_to(SCRIPT)
    as_cron_runs_it = Ttt(script, env={"HOME": str(home), "PATH": "/usr/bin:/bin"})

    def prompt_after_exit_code_7():
        typed = f"PS1='$?> '\n{example('prompt')}(exit 7)\n"
        shown = Ttt("bash", "--norc", "--noediting", "-i")(typed=typed, start_new_session=True).err
        return shown.split("> ")[-2]

    assert (as_cron_runs_it.ok(), prompt_after_exit_code_7()) == ("", "7")
    for name, cells in {"a": "", "b": "5", "c": "51", "c.conflict1": "", "d": X_WINS}.items():
        games = Path(ttt.json(*NEW, "--game", name)["file"]).parent
        ttt.moves(cells, "--game", name)
    ttt.ok("new", "--game", "others")
    (games / "broken.json").write_text("{")
    assert as_cron_runs_it.ok() == '[your turn: "a", "c"] \n'
    assert prompt_after_exit_code_7() == '[your turn: "a", "c"] 7'


def test_games_are_moved_by_copying_the_files_that_list_names(ttt, home, monkeypatch):
    ttt.ok(*NEW, "--game", "lunch")
    for command in ("resign", "new", "move 5"):
        ttt.ok(*command.split(), "--game", "lunch")
    [before], log = ttt.json("list")["games"], ttt.log("--game", "lunch")
    monkeypatch.setenv("TTT_DIR", "elsewhere")
    (home / "elsewhere").mkdir()
    shutil.copy(before["file"], home / "elsewhere")
    after = ttt.json("move", 1, "--game", "lunch")
    assert (after["moves"], after["score"]) == ([5, 1], before["score"])
    assert ttt.log("--game", "lunch") == log


@unix("makes a symlink")
@pytest.mark.parametrize(
    ("restore", "shared_moves"),
    [
        ("cp backup/lunch.json .", [5, 3]),
        ("mv backup/lunch.json .", [5, 1, 9]),
        ("tar -cf - -C backup lunch.json | tar -xf -", [5, 1, 9]),
    ],
    ids=["cp", "mv", "tar"],
)
def test_a_backup_restored_over_a_link_rewinds_the_game_or_ends_the_sharing(
    ttt, home, restore, shared_moves
):
    shared, link = home / "shared.json", home / "lunch.json"
    ttt.ok(*NEW, "--file", shared)
    link.symlink_to(shared)
    ttt.moves("5", "--file", link)
    sh.ok("mkdir backup && cp lunch.json backup")
    ttt.moves("19", "--file", shared)
    sh.ok(restore)
    assert ttt.json("move", 3, "--file", link)["moves"] == [5, 3]
    assert ttt.json("show", "--file", shared)["moves"] == shared_moves


@unix("runs sh")
def test_a_profile_can_be_had():
    assert "(list_games)" in sh.ok(example("profile"))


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
