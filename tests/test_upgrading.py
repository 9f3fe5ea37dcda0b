"""A script that takes the changelog's steps for 1.6.0 gets what it got from 1.5.0."""

import re
import shlex

import pytest
from support import ROOT

NEW_STEP = "new --computer o --level perfect --first x --no-alternate"
PLAY_STEP = "play --computer o --level perfect"
NAMING_STEP = "new --computer --x 'Player 1'"

ANN_AS_X = "--x Ann --computer"
ANN_AS_O = "--o Ann --computer x --level easy"
each_stage = pytest.mark.parametrize("stage", ["show", "move best", "resign"])


@pytest.fixture
def compare(ttt, releases, path, monkeypatch):
    """From one saved game: the exit code and game after 1.5.0's command, and after today's."""
    monkeypatch.setenv("TTT_SEED", "1")
    old = releases["1.5.0"]

    def outcome(program, command, content):
        path.write_bytes(content)
        return program(*shlex.split(command)).code, ttt.json("show")

    def compare(setup, stage, command, step):
        old.ok("new", *setup.split())
        old.ok(*stage.split())
        content = path.read_bytes()
        return outcome(old, command, content), outcome(ttt, step, content)

    return compare


def test_these_are_the_changelogs_steps():
    section = (ROOT / "docs/changelog.md").read_text("utf-8").split("## 1.6.0")[1].split("##")[0]
    assert {NEW_STEP, PLAY_STEP, NAMING_STEP} <= set(re.findall("`(.*?)`", section))


@each_stage
@pytest.mark.parametrize("setup", [ANN_AS_X, ANN_AS_O, f"{ANN_AS_X} --first o --alternate"])
def test_new(compare, setup, stage):
    then, now = compare(setup, stage, "new --computer", NEW_STEP)
    assert now == then
    assert now[0] == (1 if stage == "move best" else 0)


@each_stage
@pytest.mark.parametrize("setup", ["--computer", ANN_AS_X, ANN_AS_O])
def test_play(compare, setup, stage):
    then, now = compare(setup, stage, "play --computer", PLAY_STEP)
    assert now == then
    assert now[0] == (1 if (setup, stage) == (ANN_AS_O, "move best") else 0)


@pytest.mark.parametrize(("step", "level"), [(PLAY_STEP, "perfect"), ("play --computer o", "easy")])
def test_play_resumes_an_easy_match_at_the_level_that_it_names(compare, step, level):
    (_, then), now = compare("--computer --level easy", "move 5", "play --computer", step)
    assert now == (0, then | {"computer": {"mark": "O", "level": level}})


@pytest.mark.parametrize(("step", "name"), [(NEW_STEP, "Player 2"), (NAMING_STEP, "Player 1")])
def test_only_naming_the_seat_brings_back_the_default_name(compare, step, name):
    (_, then), now = compare("--computer x", "show", "new --computer", step)
    assert then["players"] == {"X": "Player 1", "O": "Computer"}
    assert now == (0, then | {"players": {"X": name, "O": "Computer"}})
