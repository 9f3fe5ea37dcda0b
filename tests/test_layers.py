"""The layers, and the public names."""

import ast
from graphlib import TopologicalSorter

import pytest
from support import PACKAGE

from ttt_cli import rules

LAYERS = ["rules", "system", "storage", "cli"]
CLI_PARTS = [
    *["errors", "exitcodes", "output", "session", "computer_game", "advice", "views"],
    *["completion", "options", "interactive", "commands", "app"],
]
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


def nodes(pattern):
    for path in PACKAGE.glob(pattern):
        yield from ast.walk(ast.parse(path.read_bytes()))


def imports(pattern):
    """Every dotted name that the files import, wherever and however they do."""
    for node in nodes(pattern):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would slip past these tests"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imported_by(layer):
    return set(imports(f"{layer}/**/*.py"))


def packages_imported_by(layer):
    return {name.split(".")[0] for name in imported_by(layer)}


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_those_before_it(layer):
    ours = {name.split(".")[1] for name in imported_by(layer) if name.startswith("ttt_cli.")}
    assert ours <= {*LAYERS[: LAYERS.index(layer) + 1], "__version__"}
    assert "ttt_cli" not in imported_by(layer)
    assert ("click" in packages_imported_by(layer)) == (layer == "cli")


def test_a_part_of_cli_imports_only_those_before_it():
    for file in (path.relative_to(PACKAGE) for path in PACKAGE.glob("cli/**/*.py")):
        part = file.parts[1].removesuffix(".py")
        names = (name for name in imports(str(file)) if name.startswith("ttt_cli.cli."))
        allowed = [] if part == "__init__" else CLI_PARTS[: CLI_PARTS.index(part) + 1]
        assert {name.split(".")[2] for name in names} <= set(allowed), file


def test_no_modules_import_each_other_in_a_circle():
    files = {
        ".".join(["ttt_cli", *file.with_suffix("").parts]).removesuffix(".__init__"): file
        for file in (path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py"))
    }
    needs = {
        module: {name if name in files else name.rpartition(".")[0] for name in imports(str(file))}
        for module, file in files.items()
    }
    order = list(TopologicalSorter(needs).static_order())
    assert order.index("ttt_cli.storage.lockedfile") < order.index("ttt_cli.cli.commands")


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
    attributes = {
        ast.unparse(node) for node in nodes(f"{layer}/**/*.py") if isinstance(node, ast.Attribute)
    }
    assert not attributes & {"sys.platform", "os.name"}


def test_the_public_names():
    errors = {"RulesError", "BadCellError", "CellTakenError", "MatchOverError"}
    assert set(rules.__all__) == {"Mark", "Match", "Hint", "hints", *errors}
    assert (PACKAGE / "py.typed").exists()
