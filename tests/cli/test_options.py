"""Which game a command means, and who is asking."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest
from support import NEW, SCRIPT, X_WINS, Ttt, need, suggested, unix


@unix("checks a mode")
def test_the_default_game_is_private_in_the_user_data_directory(script, home):
    script.ok("new", umask=0)
    directory = Path(platformdirs.user_data_dir("ttt", appauthor=False))
    assert directory.is_relative_to(home)
    assert script.json("show")["file"] == str(directory / "default.json")
    assert stat.S_IMODE(directory.stat().st_mode) == 0o700


def test_a_relative_data_home_is_ignored(ttt, monkeypatch):
    usual = ttt.json("new")["file"]
    monkeypatch.setenv("XDG_DATA_HOME", "relative")
    assert ttt.json("show")["file"] == usual


@pytest.mark.parametrize(
    ("variables", "command", "expected"),
    [
        ("", "new", "games/default.json"),
        ("TTT_GAME= TTT_FILE=", "new", "games/default.json"),
        ("TTT_GAME=a", "new", "games/a.json"),
        ("TTT_GAME=a TTT_FILE=b", "new", "b"),
        ("TTT_FILE=~/b", "new", "b"),
        ("TTT_FILE=b", "new --game caf\u00e9_1.x-y", "games/caf\u00e9_1.x-y.json"),
        ("TTT_GAME=हिंदी", "new", "games/हिंदी.json"),
        ("TTT_GAME=a", "--file ./deep/er/c new", "deep/er/c"),
        ("", "--game a new --game b", "games/b.json"),
    ],
)
def test_the_choice_of_file(ttt, home, monkeypatch, variables, command, expected):
    for setting in ["TTT_DIR=~/games", *variables.split()]:
        monkeypatch.setenv(*setting.split("="))
    assert ttt.json(*command.split())["file"] == str(home / expected)
    assert (home / expected).is_file()


@pytest.mark.parametrize(
    "options",
    [
        *(["--game", name] for name in ["", ".a", "-a", "a.json", "a/b", "..", "a b", "a\n"]),
        ["--file", ""],
        ["--as", " "],
        ["--file", "a", "--game", "b"],
    ],
)
def test_a_bad_choice_is_a_usage_error(ttt, home, options):
    ttt.fails(2, "usage", "new", *options)
    ttt.fails(2, "usage", *options, "new")
    assert list(home.iterdir()) == []


@unix("makes a link")
def test_dot_dot_after_a_symlink_means_what_it_does_in_the_shell(ttt, home):
    (home / "far/away").mkdir(parents=True)
    (home / "link").symlink_to("far/away")
    ttt.ok("new", "--file", "link/../g.json")
    assert (home / "far/g.json").exists()


@unix("removes the current directory")
def test_a_missing_home_or_current_directory_is_explained(ttt, home, monkeypatch):
    def no_home(*arguments, **keywords):
        raise RuntimeError

    monkeypatch.setattr(platformdirs, "user_data_dir", no_home)
    assert "TTT_DIR" in ttt.fails(4, "storage", "new")
    (home / "gone").mkdir()
    monkeypatch.chdir(home / "gone")
    (home / "gone").rmdir()
    assert "current directory" in ttt.fails(4, "storage", "new", "--file", "g.json")
    assert "a directory" in ttt.fails(4, "storage", "show", "--file", "a/")


def test_as_beats_the_variable(ttt, game, monkeypatch):
    monkeypatch.setenv("TTT_PLAYER", "oscar")
    assert ttt.json("show")["you"] == "O"
    assert ttt.json("--as", "o", "show", "--as", "X")["you"] == "X"


@unix("runs bash")
@pytest.mark.parametrize(
    "name",
    ["a b", "it's", "$(touch pwned)", "-n", "=ls", "a\x1b]0;x\x07\n'\\", "caf\udce9"],
    ids=ascii,
)
def test_suggested_commands_can_be_pasted(ttt, home, name):
    def paste(text):
        assert text.replace("\n", "").isprintable()
        subprocess.run(["bash", "-c", suggested(text)], check=True, capture_output=True)
        return ttt.json("show", "--file", name)

    assert paste(ttt("show", "--file", name).err)["moves"] == []
    ttt.moves("5", "--file", name)
    assert paste(ttt(*NEW, "--file", name).err)["players"]["X"] == "Luis"
    assert paste(ttt.moves(X_WINS, "--file", name))["turn"] == "X"
    assert os.listdir(home) == [name]


@pytest.mark.parametrize("shell", ["sh", "bash", "zsh", "fish"])
def test_every_shell_reads_a_suggestion_alike(script, home, shell):
    need(shell)
    name = "%a\\\\b 'c' \"$d\" {e,f} *\\"
    Ttt(shell, "-c").ok(suggested(script("show", "--file", name).err))
    assert (home / name).exists()


@unix("runs bash")
def test_a_suggestion_survives_a_terminal_that_cannot_encode_it(script, home, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    Ttt("bash", "-c").ok(suggested(script("show", "--file", "café").err))
    assert os.listdir(home) == ["café"]


@pytest.mark.parametrize(
    "forms", [("cafe\u0301", "caf\u00e9"), ("caf\u00e9", "cafe\u0301")], ids=ascii
)
def test_composed_and_decomposed_names_are_one_game(ttt, home, monkeypatch, between_looks, forms):
    monkeypatch.setenv("TTT_DIR", str(home))
    between_looks(lambda: ttt.ok(*NEW, "--game", forms[0]))
    ttt.ok("wait", "--next", "--as", "x", "--game", forms[1])
    ttt.ok("new", "--game", f"\ufeff{forms[1]}\r")
    assert ttt.json("move", 5, "--game", forms[1])["file"] == str(home / f"{forms[0]}.json")
    assert len(os.listdir(home)) == 1


@unix("makes a path of 2,200 characters")
def test_a_very_deep_path(ttt):
    try:
        assert ttt.json("new", "--file", "d/" * 1100 + "game.json")["moves"] == []
    finally:
        subprocess.run(["rm", "-rf", "d"], check=True)  # Too deep for pytest's own clean-up.


@unix("builds a locale")
@pytest.mark.parametrize(
    "name", ["игра.json".encode(), b"caf\xe9 \x85.json", b"caf\xe9"], ids=ascii
)
@pytest.mark.parametrize("encoding", ["", "utf-8"])
def test_a_suggestion_names_its_file_in_a_latin_1_locale(latin_1, monkeypatch, name, encoding):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    shown = subprocess.run(
        [SCRIPT, "show", "--file", name], capture_output=True, env=os.environ | latin_1
    )
    command = shown.stderr.rsplit(b": ", 1)[1]
    subprocess.run(
        ["bash", "-c", command], check=True, capture_output=True, env=os.environ | latin_1
    )
    assert os.listdir(b".") == [name]


@pytest.fixture(scope="module")
def latin_1(tmp_path_factory):
    need("localedef")
    directory = tmp_path_factory.mktemp("locales")
    if Ttt("localedef")("-i", "POSIX", "-f", "ISO-8859-1", directory / "latin").code > 1:
        pytest.skip("needs the sources of locales")
    settings = {"LOCPATH": str(directory), "LC_ALL": "latin", "PYTHONUTF8": "0"}
    check = "import sys; print(sys.getfilesystemencoding())"
    assert Ttt(sys.executable, "-c").ok(check, env=os.environ | settings) == "iso8859-1\n"
    return settings


@pytest.mark.parametrize(
    "command",
    [
        "set --o --help",
        "set --o -h",
        "set --o --version",
        "set --o --force",
        "set --o --game=lunch",
        "set --o --\uff4a\uff53\uff4f\uff4e",
        "set --\uff4f --json",
        "set --score 1 2 --json",
        "set --score=1 --json 2",
        "new --x Ana --o --force",
        "new --x --o Ben",
        "new --x --no-alternate",
        "new --x -- --o --force",
        "new --level --computer",
        "new --file --force",
        "move 5 --as --json",
        "wait --as x --timeout --next",
        "--as --json show",
        "--file --version",
    ],
    ids=ascii,
)
def test_an_option_is_never_swallowed_as_a_value(ttt, home, game, command):
    before = game.read_bytes()
    code, out, err = ttt(*command.split())
    assert (code, out, "is an option" in err) == (2, "", True)
    assert (game.read_bytes(), list(home.iterdir())) == (before, [game])


@pytest.mark.parametrize(
    ("command", "needs", "can_be_joined"),
    [
        ("set --score 3 2 --json", "--score needs three numbers", False),
        ("set --score --x Ana", "--score needs three numbers", False),
        ("new --level --force", "--level needs a value", False),
        ("wait --timeout --next", "--timeout needs a value", False),
        ("show --game --json", "--game needs a value", False),
        ("set --o --json", "--o needs a value", True),
        ("show --file --json", "--file needs a value", True),
    ],
)
def test_joining_is_offered_only_where_it_can_work(ttt, command, needs, can_be_joined):
    err = ttt(*command.split()).err
    assert (needs in err, "join them with =" in err) == (True, can_be_joined)


@pytest.mark.parametrize("words", ["--o=--json", "--o --Zed--", "--o -=Ace=-", "--o --", "--o -H"])
def test_other_values_with_dashes_are_values(ttt, game, words):
    assert ttt.json("set", *words.split())["players"]["O"] == words[4:]


@pytest.mark.parametrize("command", ["reset --score", "new --computer", "new --computer --force"])
def test_an_option_that_needs_no_value_may_be_followed_by_another(ttt, game, command):
    assert ttt.json(*command.split())["moves"] == []


@unix("runs sh")
@pytest.mark.parametrize("name", ["--force", "-h", "--x=a b"])
def test_suggestions_paste_for_a_player_named_like_an_option(ttt, path, name):
    def paste(text):
        Ttt("sh", "-c").ok(suggested(text))
        return ttt.json("show")

    me = f"--as={name}"
    assert paste(ttt("show", me).err)["players"]["X"] == name
    ttt.moves("5")
    assert paste(ttt("resign", me).err)["resigned"] == "X"
    assert paste(ttt.ok(*NEW, "--force"))["players"]["X"] == name
    assert paste(ttt.ok("reset"))["score"]["O"] == 1
    assert paste(ttt.ok("play", me))["players"]["X"] == name


LONG = "a" + "\u0301\u0316" * 5_000


@pytest.mark.parametrize("command", ["", "move", "show --as", "new --x", "log", "show --file"])
def test_an_argument_over_the_limit_is_refused_without_an_echo(ttt, game, command):
    message = ttt.fails(2, "usage", *command.split(), LONG)
    assert ("10,000 characters" in message, len(message) < 200) == (True, True)
    assert "10,000" not in ttt(*command.split(), "a" * 10_000).err


@pytest.mark.parametrize("name", ["TTT_FILE", "TTT_GAME", "TTT_DIR", "TTT_PLAYER", "TTT_SEED"])
def test_so_is_a_variable(ttt, monkeypatch, name):
    monkeypatch.setenv(name, LONG)
    assert ttt.fails(2, "usage", "new") == f"{name} may have 10,000 characters. Shorten it."
