"""A move's time is nearly all imports, so this guards it without a clock."""

import sys

import pytest
from support import Ttt, unix

# The parts of cli/ that a plain move does not need.
HEAVY = [
    *(f"ttt_cli.cli.{name}" for name in ("advice", "completion", "computer_game", "interactive")),
    *(f"ttt_cli.cli.views.{name}" for name in ("listing", "log", "lost_moves", "settings")),
]


def modules_after(program):
    listing = f"import sys; {program}; print(*sys.modules, file=sys.stderr)"
    result = Ttt(sys.executable, "-c")(listing)
    assert result.code == 0
    return set(result.err.split())


def loaded_by(*arguments):
    return modules_after(f"sys.argv[1:] = {arguments}; import ttt_cli.__main__ as m; m.main()")


@unix("lists what Linux loads")
@pytest.mark.parametrize(("options", "needed"), [([], ", platformdirs"), (["--file", "game"], "")])
def test_a_move_loads_nothing_foreign_beyond_these_and_nothing_heavy(ttt, options, needed):
    ttt.ok("new", *options)
    allowed = modules_after(f"import click, fcntl, gc, json, unicodedata{needed}")
    loaded = loaded_by("move", "5", *options)
    assert ttt.json("show", *options)["moves"] == [5]
    assert {name.split(".")[0] for name in loaded - allowed} == {"ttt_cli"}
    assert loaded.isdisjoint(HEAVY)


def test_the_heavy_parts_still_have_those_names(ttt):
    assert modules_after(f"import {', '.join(HEAVY)}").issuperset(HEAVY)
