"""A crash or a failure at any point of a save leaves the old game or the new one."""

import errno
import os
import re
import shutil
import subprocess
from collections import Counter

import pytest
from support import FORMATS, NEW, SCRIPT, Ttt, mount, need

resource = pytest.importorskip("resource", reason="not on Windows: these are Unix faults")

each_kind_of_save = pytest.mark.parametrize(
    ("command", "sample"),
    [(["move", 9], "record"), (["new"], "won"), (NEW, None)],
    ids=["move", "rematch that grows a 1.0 file", "first new"],
)


def traced(path, *options):
    need("strace")
    return Ttt("strace", "-o", "trace", "-P", path, *options, SCRIPT)


def calls_on(path, *command):
    """Each system call that the command makes on the file: its name, and which of its kind."""
    traced(path).ok(*command)
    with open("trace") as trace:
        counts = Counter(re.findall(r"^(\w+)\(", trace.read(), re.MULTILINE))
    assert counts["write"] == counts["fsync"] == 1
    return [(name, nth) for name, count in counts.items() for nth in range(1, count + 1)]


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["signal=KILL", "signal=INT", "error=EIO"])
@each_kind_of_save
def test_a_fault_at_each_call(ttt, game, fault, command, sample):
    def rewind():
        shutil.copy(FORMATS / f"v1/{sample}.json", game) if sample else game.unlink()
        return ttt("show", "--json")

    old = rewind()
    calls = calls_on(game, *command)
    new = ttt("show", "--json")
    found = []
    for name, nth in calls:
        game.touch()
        rewind()
        result = traced(game, "-e", f"inject={name}:{fault}:when={nth}")(*command)
        found.append(ttt("show", "--json"))
        allowed = {0: [new], 4: [old], -2: [old, new], -9: [old, new]}[result.code]
        assert found[-1] in allowed, (name, nth)
        assert "Traceback" not in result.err
    assert set(found) == {old, new}


def test_a_failed_close_does_not_deny_a_saved_move(ttt, game):
    traced(game, "-e", "inject=close:error=EIO").ok("move", 5)
    assert ttt.json("show")["moves"] == [5]


def test_when_the_old_game_cannot_be_put_back_the_error_says_so(ttt, game):
    faults = ["-e", "inject=fsync:error=EIO:when=1", "-e", "inject=write:error=EIO:when=2"]
    assert "may have been saved" in traced(game, *faults).fails(4, "storage", "move", 5)
    assert ttt.json("show")["moves"] == [5]


@pytest.mark.parametrize("call", ["write", "fsync"])
@each_kind_of_save
def test_ctrl_c_never_takes_a_save_back(ttt, game, call, command, sample):
    content = (FORMATS / f"v1/{sample}.json").read_bytes() if sample else b""
    game.write_bytes(content)
    new = ttt.json(*command)
    game.write_bytes(content)
    assert traced(game, "-e", f"inject={call}:signal=INT")(*command) == (-2, "", "")
    assert ttt.json("show") == new


def test_ctrl_c_still_ends_it_when_the_save_fails_too(game):
    assert traced(game, "-e", "inject=fsync:error=EIO:signal=INT:when=1")("move", 5).code == -2


def test_an_existing_file_is_never_opened_to_create_and_no_change_is_no_write(game):
    for command in (NEW, ["reset"], ["show"]):
        traced(game).ok(*command)
        assert not re.search(r"O_CREAT|^write|^utime", (game.parent / "trace").read_text(), re.M)


@pytest.mark.usefixtures("no_bytecode")
@pytest.mark.parametrize("limit", [0, 190, 512, 4095])
@pytest.mark.parametrize("sample", ["record", "playing"])
def test_a_short_write_leaves_the_old_bytes(game, limit, sample):
    old = (FORMATS / f"v1/{sample}.json").read_bytes()
    game.write_bytes(old)
    limited = Ttt(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert "as it was" in limited.fails(4, "storage", "move", 9)
    assert game.read_bytes() == old


@pytest.fixture
def small_disk(home):
    need("mount", root=True)
    (home / "disk").mkdir()
    mount("mount", "-t", "tmpfs", "-o", "size=64k", "tmpfs", home / "disk")
    yield home / "disk"
    subprocess.run(["umount", home / "disk"], check=True)


def test_on_a_full_disk_a_move_is_saved_and_a_new_file_is_refused(script, small_disk, monkeypatch):
    monkeypatch.setenv("TTT_DIR", str(small_disk))
    script.ok(*NEW)
    shutil.copy(FORMATS / "v1/won.json", small_disk)
    with pytest.raises(OSError, match="No space"):
        (small_disk / "filler").write_bytes(bytes(100_000))
    script.ok("move", 5)
    assert script.json("show")["moves"] == [5]
    script.ok("new", "--game", "won")
    assert len(script.json("log", "--game", "won")["matches"]) == 1
    assert "no space" in script.fails(4, "storage", "new", "--game", "other")
    script.fails(3, "no_game", "show", "--game", "other")


def test_a_failed_sync_of_the_directory_is_no_error(path):
    traced(path.parent, "-e", "inject=fsync:error=EIO").ok(*NEW)
    assert "INJECTED" in (path.parent / "trace").read_text()


@pytest.mark.parametrize(("number", "code"), [(errno.ENOSYS, 0), (errno.EIO, 4)])
def test_an_empty_file_is_taken_only_if_its_size_could_be_checked(
    ttt, path, monkeypatch, number, code
):
    def fail(target):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, "utime", fail)
    assert ttt("new").code == code


def test_saving_keeps_links_and_the_mode(ttt, game, home):
    game.chmod(0o640)
    (home / "soft").symlink_to(game)
    (home / "hard").hardlink_to(game)
    ttt.ok("move", 5, "--file", "soft")
    ttt.ok("move", 1, "--file", "hard")
    assert ttt.json("show")["moves"] == [5, 1]
    assert (home / "soft").is_symlink()
    assert game.stat().st_mode & 0o777 == 0o640
