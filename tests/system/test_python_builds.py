"""What a build of CPython can lack, according to the C headers that it was made with."""

import ast
import errno
import os
import re
import sys
from unittest import mock

import pexpect
import pytest
from support import NEW, PACKAGE, unix

from ttt_cli.system import native

# Old enough to be in every build for the platforms on which they are used.
ALWAYS_THERE = {
    "errno": "EACCES EAGAIN EBUSY EBADF EINVAL EIO ENOENT ENOLCK ENOSYS ENOTDIR ENOTSUP EOPNOTSUPP "
    "ESTALE",
    "fcntl": "F_RDLCK F_WRLCK LOCK_EX LOCK_NB LOCK_SH fcntl flock",
    "locale": "Error LC_CTYPE getencoding setlocale",
    "os": "O_CREAT O_DIRECTORY O_EXCL O_NOCTTY O_NOFOLLOW O_NOINHERIT O_NONBLOCK O_RDONLY O_RDWR "
    "O_WRONLY R_OK SEEK_SET W_OK X_OK _exit access close curdir environ fchmod fchown fsdecode "
    "fsencode fstat fsync ftruncate getegid geteuid getgroups listdir lseek lstat mkdir open "
    "pardir path read readlink scandir sep stat stat_result supports_fd umask urandom utime "
    "write",
    "termios": "TCIFLUSH error tcflush",
}
SOMETIMES_MISSING = {"os.getxattr", "os.major", "os.minor"}


def test_every_name_taken_from_the_system_has_been_checked():
    used = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ALWAYS_THERE:
                used.add(ast.unparse(node))
            elif isinstance(node, ast.ImportFrom) and node.module in ALWAYS_THERE:
                used.update(f"{node.module}.{alias.name}" for alias in node.names)
    safe = {f"{module}.{name}" for module, names in ALWAYS_THERE.items() for name in names.split()}
    assert used - safe == SOMETIMES_MISSING


@pytest.fixture
def lacking(monkeypatch):
    for name in ("fcntl.F_OFD_SETLK", *SOMETIMES_MISSING):
        monkeypatch.delattr(name, raising=False)


@unix("takes Unix locks")
def test_a_build_that_lacks_them_holds_both_locks_as_it_saves(ttt, path, lacking, monkeypatch):
    held = []

    def look_then_write(descriptor, data, write=os.write):
        with open(f"/proc/self/fdinfo/{descriptor}") as details:
            held.append(sorted(re.findall(r"(\w+) +ADVISORY +WRITE", details.read())))
        return write(descriptor, data)

    monkeypatch.setattr(os, "write", look_then_write)
    ttt.ok(*NEW)
    ttt.ok("move", 5)
    assert held == [["FLOCK", "OFDLCK"]] * 2


@unix("changes a mode")
def test_a_build_that_lacks_them_explains_a_denial(ttt, game, lacking, monkeypatch):
    game.chmod(0o400)
    denied = PermissionError(errno.EACCES, "Permission denied")
    monkeypatch.setattr(native, "open_file", mock.Mock(side_effect=denied))
    assert "chmod u+rw" in ttt.fails(4, "storage", "move", 5)


@unix("needs a pseudo-terminal")
def test_the_prompt_works_without_readline(path):
    program = "import sys, ttt_cli.__main__ as m; sys.modules['readline'] = None; m.main()"
    answers = [("of player", "\n"), ("X or O", "x\n"), ("which cell", "q\n")]
    assert b"Player 1 (X), which" in pexpect.run(
        f'{sys.executable} -c "{program}" play', events=answers
    )
