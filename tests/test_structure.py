"""The layers, the public names, and what a move may import."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path

import pytest
from support import unix

import ttt_cli
from ttt_cli import rules
from ttt_cli.cli.errors import explain
from ttt_cli.cli.session import Session
from ttt_cli.rules import actions, errors

PACKAGE = Path(ttt_cli.__file__).parent
LAYERS = ["rules", "system", "storage", "cli"]
ONE_PLATFORMS_MODULES = {
    "fcntl",
    "grp",
    "pwd",
    "readline",
    "resource",
    "termios",
    "msvcrt",
    "ctypes",
}
NEEDED_BY_A_MOVE = {
    "rules": "actions errors game match names notation solver",
    "system": "posix",
    "storage": "codec errors fields gamefile jsontext locations lockedfile",
    "cli": "app commands exitcodes options output output.streams output.text session",
}


def nodes(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imported_by(layer):
    """Every dotted name that the layer imports, wherever and however it does."""
    for node in nodes(layer):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would slip past these tests"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def packages_imported_by(layer):
    return {name.split(".")[0] for name in imported_by(layer)}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    ours = {name.split(".")[1] for name in imported_by(layer) if name.startswith("ttt_cli.")}
    assert ours <= {*LAYERS[: LAYERS.index(layer) + 1], "__version__"}
    assert "ttt_cli" not in imported_by(layer)
    assert ("click" in packages_imported_by(layer)) == (layer == "cli")


def test_the_rules_import_nothing_that_does_input_or_output():
    pure = {
        "collections",
        "enum",
        "functools",
        "itertools",
        "operator",
        "re",
        "typing",
        "unicodedata",
    }
    assert packages_imported_by("rules") <= {"ttt_cli", *pure}


@pytest.mark.parametrize("layer", ["rules", "storage", "cli"])
def test_only_the_system_layer_knows_where_it_runs(layer):
    assert not packages_imported_by(layer) & {"platform", *ONE_PLATFORMS_MODULES}
    attributes = {ast.unparse(node) for node in nodes(layer) if isinstance(node, ast.Attribute)}
    assert not attributes & {"sys.platform", "os.name"}


def subclasses(base):
    return [kind for child in base.__subclasses__() for kind in (child, *subclasses(child))]


@pytest.mark.parametrize("kind", subclasses(errors.RulesError))
def test_every_refusal_has_its_own_remedy(kind):
    assert f".{kind.__name__}():" in inspect.getsource(explain)
    wanted = actions.start(None, actions.Setup(), None, min).game
    details = (actions.Setup(), wanted) if kind is actions.WouldDiscardError else ()
    assert explain(kind("No.", *details), Session()).code in (1, 2)


def test_the_public_names():
    errors = {"RulesError", "BadCellError", "CellTakenError", "MatchOverError"}
    assert set(rules.__all__) == {"Mark", "Match", "Hint", "hints", *errors}
    assert (PACKAGE / "py.typed").exists()


def modules_after(program):
    listing = f"import sys; {program}; print(*sys.modules, file=sys.stderr)"
    result = subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True)
    assert result.returncode == 0
    return set(result.stderr.split())


@unix("lists what Linux loads")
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
