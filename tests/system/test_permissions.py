"""Real, different users on one directory."""

import os
import re
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import click
import platformdirs
import pytest
from support import NEW, X_WINS, Ttt, example, finish, need, suggested

import ttt_cli

LUIS, OSCAR, STRANGER, PLAYERS = 61001, 61002, 61003, 61000


@pytest.fixture(scope="module")
def public():
    """A directory that every user can read, holding a copy of the program."""
    need(root=True)
    with tempfile.TemporaryDirectory(dir="/tmp") as directory:
        for package in (ttt_cli, click, platformdirs):
            shutil.copytree(Path(package.__file__).parent, Path(directory, package.__name__))
        subprocess.run(["chmod", "-R", "a+rX", directory], check=True)
        yield Path(directory)


@pytest.fixture(scope="module")
def python(public):
    """Root's own Python may be in a directory that other users cannot enter."""
    for python in (sys.executable, "/usr/bin/python3"):
        check = ["sh", "-c", '"$0" -m ttt_cli --version', python]
        if not subprocess.run(check, user=LUIS, cwd=public, capture_output=True).returncode:
            subprocess.run([python, "-m", "compileall", "-q", public], check=True)
            return python
    return pytest.skip("needs a Python that other users can run")


@pytest.fixture
def user(public, python):
    def user(uid, umask=0o022, command=(python, "-m", "ttt_cli")):
        groups = [] if uid == STRANGER else [PLAYERS]
        return Ttt(*command, user=uid, group=uid, extra_groups=groups, umask=umask, cwd=public)

    return user


@pytest.fixture
def share(public, monkeypatch):
    def share(mode, name="game.json", owner=0, group=PLAYERS):
        directory = Path(tempfile.mkdtemp(dir=public))
        os.chown(directory, owner, group)
        directory.chmod(mode)
        monkeypatch.setenv("TTT_FILE", str(directory / name))
        return directory / name

    return share


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["game.json", "made/by/new/game.json"])
@pytest.mark.parametrize("mode", [0o2775, 0o775, 0o777], ids=oct)
@pytest.mark.parametrize("umask", [0o022, 0o077], ids=oct)
def test_two_users_play_a_match_and_a_rematch(user, share, umask, mode, name):
    path = share(mode, name)
    luis, oscar = user(LUIS, umask), user(OSCAR, umask)
    for starter in (luis, oscar):
        starter.ok(*NEW)
        for turn, cell in enumerate(X_WINS):
            (luis, oscar)[turn % 2].ok("move", cell, "--as", "xo"[turn % 2])
    assert oscar.json("show")["score"]["X"] == 2
    oscar.ok("new", "--file", path.with_name("second.json"))
    luis.ok("move", 5, "--file", path.with_name("second.json"))


def test_the_manuals_group_directory_and_two_shells(user, share, python):
    games = str(share(0o755, "games"))
    ttt = f'ttt() {{ {python} -m ttt_cli "$@"; }}\n'
    Ttt("sh", "-euc").ok(
        example("group").replace("/srv/games", games).replace("players", str(PLAYERS))
    )
    shells = [
        user(uid, 0o077, ["sh", "-euc"]).start(ttt + example(name).replace("/srv/games", games))
        for uid, name in ((OSCAR, "oscar"), (LUIS, "luis"))
    ]
    assert ["took 1" in finish(shell).out for shell in shells] == [True, True]


@pytest.mark.parametrize(
    ("mode", "group"),
    [(0o1777, 0), (0o1775, PLAYERS), (0o3775, PLAYERS)],
)
@pytest.mark.parametrize("umask", [0o022, 0o077], ids=oct)
def test_in_a_sticky_directory_the_owner_opts_in(user, share, umask, mode, group):
    path = share(mode, group=group)
    user(LUIS, umask).ok(*NEW)
    assert mode_of(path) == 0o666 & ~umask
    message = user(OSCAR).fails(4, "storage", "move", 5)
    assert f"{path} belongs to user {LUIS} and has mode {mode_of(path):o}" in message
    user(LUIS, command=["sh", "-c"]).ok(suggested(message))
    user(OSCAR).ok("move", 5)
    assert bool(mode_of(path) & stat.S_IWOTH) == (mode == 0o1777)


@pytest.mark.parametrize("mode", [0o2775, 0o775], ids=oct)
def test_a_user_outside_the_group_can_look_but_not_change(user, share, mode):
    path = share(mode)
    user(LUIS).ok(*NEW)
    before = path.read_bytes()
    for command in (["move", 5], ["reset"], ["new", "--force"]):
        user(STRANGER).fails(4, "storage", *command)
    for command in (["show"], ["score"], ["hint"], ["wait", "--as", "x"]):
        user(STRANGER).ok(*command)
    assert path.read_bytes() == before


def test_a_creator_outside_the_group_does_not_open_the_file_to_their_own(user, share):
    path = share(0o775, owner=STRANGER)
    user(STRANGER).ok(*NEW)
    assert (mode_of(path), path.stat().st_gid) == (0o644, STRANGER)


def test_in_an_unshared_directory_the_umask_stands(user, share):
    path = share(0o755, "sub/game.json", owner=LUIS)
    user(LUIS, 0o027).ok(*NEW)
    assert (mode_of(path.parent), mode_of(path)) == (0o750, 0o640)


def permissions_under(directory):
    return {
        path: (path.stat().st_uid, mode_of(path)) for path in [directory, *directory.rglob("*")]
    }


def remedies(message, within):
    """The commands in a message, once it is sure that they stay inside the test's directory."""
    commands = re.findall(r": ((?:chmod|chgrp|chown|setfacl) .*)", message)
    paths = re.findall(r"/\S*", " ".join(commands))
    assert all(Path(path).is_relative_to(within) for path in paths)
    return commands


@pytest.mark.parametrize("acl", [False, True])
@pytest.mark.parametrize(
    ("mode", "group", "name", "command", "fact"),
    [
        (0o700, LUIS, "game.json", "show", "may not enter it"),
        (0o711, LUIS, "game.json", "list", "may not list it"),
        (0o755, LUIS, "game.json", "new", "may not add to it"),
        (0o755, LUIS, "games/game.json", "new", "games does not exist"),
        (0o755, PLAYERS, "games/game.json", "new", "games does not exist"),
    ],
)
def test_nobody_is_let_into_another_users_directory(
    user, share, monkeypatch, acl, mode, group, name, command, fact
):
    directory = share(mode, name, owner=LUIS, group=group).parents[name.count("/")]
    monkeypatch.setenv("TTT_DIR", str(directory))
    if acl:
        setfacl(f"u:{STRANGER}:r-x", directory)
    message = user(OSCAR).fails(4, "storage", command)
    assert (fact in message, f"{directory} belongs to" in message) == (True, True)
    assert (remedies(message, directory), "group directory" in message) == ([], True)


def test_a_home_that_does_not_exist_is_named(user, share, monkeypatch):
    monkeypatch.setenv("HOME", str(home := share(0o755, "absent")))
    monkeypatch.delenv("TTT_FILE")
    message = user(LUIS).fails(4, "storage", "new")
    assert f"{home}/.local/share/ttt does not exist" in message
    assert remedies(message, home) == []


@pytest.mark.parametrize(("name", "count"), [("game.json", 1), ("games/game.json", 0)])
def test_even_the_owner_is_given_no_write_access_above_the_games_directory(
    user, share, name, count
):
    directory = share(0o555, name, owner=LUIS).parents[name.count("/")]
    commands = remedies(user(LUIS).fails(4, "storage", "new"), directory)
    assert commands == [f"chmod u+rwx {directory}"] * count


@pytest.mark.parametrize("existing", ["", ".local/share", ".local/share/ttt"])
@pytest.mark.parametrize("command", ["move 5", "new", "list"])
def test_one_chown_mends_a_first_run_under_sudo(ttt, user, share, monkeypatch, command, existing):
    home = share(0o755, owner=LUIS).parent
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("TTT_FILE")
    user(LUIS, command=["mkdir", "-p"]).ok(home / existing)
    user(0, 0o077).ok(*NEW)
    message = "".join(user(LUIS)(*command.split(), "--json")[1:]).replace('"', "\n")
    (remedy,) = remedies(message, home)
    assert remedy.startswith(f"chown -R {LUIS} {home}/.local")
    Ttt("sh", "-c").ok(remedy)
    user(LUIS).ok(*command.split())
    assert {owner for owner, _ in permissions_under(home).values()} == {LUIS}


def test_chown_is_not_offered_for_roots_other_directories(user, share, monkeypatch):
    home, theirs = share(0o755, owner=LUIS).parent, share(0o700).parent
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("TTT_FILE")
    user(LUIS, command=["mkdir", "-p"]).ok(home / ".local/share")
    user(LUIS, command=["ln", "-s"]).ok(theirs, home / ".local/share/ttt")
    (home / "private").mkdir(0o700)
    for options in ([], ["--file", home / "private/game.json"]):
        assert "belongs to root" in (message := user(LUIS).fails(4, "storage", "new", *options))
        assert remedies(message, home) == []


@pytest.mark.parametrize(
    ("name", "mode", "is_game"),
    [("notes", 0o600, False), ("notes.json", 0o644, False), ("lunch", 0o600, True)],
)
def test_only_a_game_is_opened_to_others(user, share, name, mode, is_game):
    path = share(0o1777, name, group=0)
    user(LUIS).ok(*NEW)
    if not is_game:
        os.truncate(path, 9)
    path.chmod(mode)
    before = permissions_under(path.parent)
    for remedy in remedies(user(OSCAR).fails(4, "storage", "move", 5), path.parent):
        user(LUIS, command=["sh", "-c"]).ok(remedy)
    assert permissions_under(path.parent) == before | ({path: (LUIS, 0o666)} if is_game else {})


def test_the_owner_of_a_read_only_file_gets_their_own_remedy(user, share):
    path = share(0o755, owner=LUIS)
    user(LUIS).ok(*NEW)
    path.chmod(0o444)
    assert user(LUIS).fails(4, "storage", "move", 5).endswith(f"or run: chmod u+rw {path}")


def test_a_name_in_any_script_works_in_a_directory_that_cannot_be_listed(user, share, monkeypatch):
    monkeypatch.setenv("TTT_DIR", str(share(0o333).parent))
    user(LUIS).ok("new", "--game", "thé")


def setfacl(entries, path):
    need("setfacl")
    subprocess.run(["setfacl", "-m", entries, path], check=True)


@pytest.mark.parametrize("name", ["game.json", "sub/game.json"])
@pytest.mark.parametrize("umask", [0o022, 0o077], ids=oct)
def test_a_default_acl_decides(user, share, umask, name):
    games = share(0o755, name, group=0).parents[name.count("/")]
    need("setfacl")
    recipe = example("acl").replace("/srv/games", str(games)).replace("players", str(PLAYERS))
    Ttt("sh", "-euc").ok(recipe)
    user(LUIS, umask).ok(*NEW)
    user(OSCAR).ok("move", 5)
    user(STRANGER).fails(4, "storage", "move", 1)


def test_an_acls_mask_is_not_taken_for_the_groups_access(user, share):
    path = share(0o2750, owner=LUIS)
    setfacl(f"u:{STRANGER}:rwx", path.parent)
    user(LUIS).ok(*NEW)
    assert mode_of(path) == 0o644
    remedy = suggested(user(STRANGER).fails(4, "storage", "move", 5))
    assert remedy == f"setfacl -m u:{STRANGER}:rw {path}"
    user(LUIS, command=["sh", "-c"]).ok(remedy)
    user(STRANGER).ok("move", 5)
    user(OSCAR).fails(4, "storage", "move", 1)


@pytest.mark.parametrize(
    ("mode", "entry", "expected"),
    [
        (0o2775, f"u:{STRANGER}:rwx", 0o664),
        (0o2775, f"u:{OSCAR}:r-x", 0o644),
        (0o2775, "d:g::r-x", 0o644),
        (0o2777, f"g:{STRANGER}:r-x", 0o664),
    ],
)
def test_a_new_file_grants_nothing_that_an_acl_withholds(user, share, mode, entry, expected):
    path = share(mode)
    setfacl(entry, path.parent)
    user(LUIS).ok(*NEW)
    assert mode_of(path) == expected


@pytest.mark.parametrize("mode", [0o600, 0o400], ids=oct)
@pytest.mark.parametrize("route", ["direct", "through my own link", "through a directory"])
def test_no_suggestion_reaches_through_another_users_link(user, share, python, route, mode):
    notes = share(0o700, "notes", owner=LUIS)
    notes.write_text("private")
    os.chown(notes, LUIS, LUIS)
    notes.chmod(mode)
    trap = path = share(0o2775, "one.json")
    user(OSCAR, command=["ln", "-s"]).ok(notes.parent if "directory" in route else notes, trap)
    if "directory" in route:
        path = trap / "notes"
    elif "own" in route:
        path = notes.with_name("mine.json")
        user(LUIS, command=["ln", "-s"]).ok(trap, path)
    message = user(LUIS).fails(4, "storage", "move", 5, "--file", path)
    assert f"{trap} is a link to" in message
    commands = [suggested(line) for line in message.splitlines()[1:] if ": " in line]
    assert commands == ([f"rm {trap} && ttt new --file {trap}"] if route == "direct" else [])


def test_setting_a_damaged_file_aside_follows_no_link_made_later(user, share):
    notes = share(0o700, "notes", owner=LUIS)
    notes.write_text("private")
    os.chown(notes, LUIS, LUIS)
    path = share(0o2775)
    path.write_text('{"format": "ttt"}')
    remedy = suggested(user(LUIS).fails(4, "storage", "show"))
    path.unlink()
    for name in (path, f"{path}.bad"):
        user(OSCAR, command=["ln", "-s"]).ok(notes, name)
    user(LUIS, command=["sh", "-c"]).ok(f"ttt() {{ :; }}; {remedy}")
    assert notes.read_text() == "private"
    assert [entry.is_symlink() for entry in path.parent.iterdir()] == [True, True]
