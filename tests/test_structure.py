"""The layers, the public names, and what a move may import."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import ttt_cli
from ttt_cli import rules

PACKAGE = Path(ttt_cli.__file__).parent
NEEDED_BY_A_MOVE = {
    "rules": "actions errors game match names notation solver",
    "storage": "codec errors fields gamefile jsontext locations lockedfile",
    "system": "posix",
    "cli": "app commands completion completion.candidates exitcodes options output "
    "output.quoting output.streams output.text session",
}


def imported_by(layer):
    for path in (PACKAGE / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_the_rules_import_nothing_that_does_input_or_output():
    outside = {name for name in imported_by("rules") if not name.startswith("ttt_cli.rules")}
    assert outside == {"collections.abc", "enum", "functools", "operator", "typing", "unicodedata"}


def test_storage_knows_nothing_of_the_command_line():
    assert not [
        name for name in imported_by("storage") if name.startswith(("click", "ttt_cli.cli"))
    ]


def test_the_public_names():
    errors = {"RulesError", "BadCellError", "CellTakenError", "MatchOverError"}
    assert set(rules.__all__) == {"Mark", "Match", "Hint", "hints", *errors}
    assert (PACKAGE / "py.typed").exists()


def modules_after(program):
    listing = f"import sys; {program}; print(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True)
    assert result.returncode == 0
    return set(result.stderr.split())


@pytest.mark.parametrize(("options", "needed"), [([], ", platformdirs"), (["--file", "game"], "")])
def test_a_move_imports_little_beyond_click(ttt, options, needed):
    ttt.ok("new", *options)
    baseline = modules_after(f"import click, fcntl, gc, json, math, unicodedata{needed}")
    sys_argv = ["ttt", "move", "5", *options]
    loaded = modules_after(
        f"sys.argv = {sys_argv}; import ttt_cli.__main__ as m; assert not m.main()"
    )
    assert loaded - baseline == {
        "ttt_cli",
        *(f"ttt_cli.{layer}" for layer in ["__main__", *NEEDED_BY_A_MOVE]),
        *(
            f"ttt_cli.{layer}.{name}"
            for layer, names in NEEDED_BY_A_MOVE.items()
            for name in names.split()
        ),
    }
