"""Pasted in a new shell, a suggested command loses nothing that its message does not name.

The remedies for permissions need other users, and are in system/test_permissions.py.
"""

import json
import os
import re
import shutil
from pathlib import Path
from unittest import mock

import pytest
from support import NEW, X_WINS, Ttt, finish, suggested, unix

from ttt_cli.cli.advice import explanations
from ttt_cli.rules import RulesError

COPY = "lunch.conflict1.json"
SERIES = f"{X_WINS}, new, 5"

# What comes before, the command, and what its suggestions may drop: each with its words for that.
MESSAGES = [
    (None, "show", {}),
    (None, "show --as Oscar", {}),
    (None, "list --as Oscar", {}),
    (None, "play", {}),
    ("", "new --o Oscar --as Ana", {"players": "To replace Player 1"}),
    ("", "new Ana Bo --force", {"players": "--x Ana --o Bo"}),
    ("5", "move 5", {}),
    ("5", "move 1 --as Luis", {}),
    ("5", "move 1 --as Ana", {}),
    ("new --computer, 5", "play --as Ana", {"players": "If you are Player 1"}),
    ("5", "resign --as Luis", {"moves": "take back your move, 5"}),
    ("5", "undo --as Oscar", {}),
    ("5", "log 9", {}),
    (f"{X_WINS}, new", "set --x Oscar", dict.fromkeys(["players", "score"], "swap seats")),
    ("", "new --x Luis --o Computer", {}),
    ("5", "play --computer", {"moves": "throw it away", "players": "throw it away"}),
    ("new --x Luis --computer --first o, move best", "new --level easy", {"moves": "throw it"}),
    (X_WINS, "move 9", {}),
    (X_WINS, "play", {}),
    (SERIES, "new", {"moves": "throw it away"}),
    (SERIES, "new --x Ana --o Bo", dict.fromkeys(["moves", "players", "score"], "throw it away")),
    (SERIES, "new --x Luís --o Oscar --as Luís", {"players": "rename Luis"}),
    (SERIES, "new --x Ana --o Bo --as Ana", {}),
    (SERIES, "reset", {}),
    (SERIES, "new --x Ana --o Bo --force", {"players": "replaces the present players"}),
    (f"{SERIES}, set --score 4 4 4", "log 1", {"score": "replaces the present score"}),
    *((SERIES, guess, {}) for guess in ["clear", "rest", "help clear", "rename", "back", "1"]),
    (SERIES, "restart --force", {}),
    ("", "paly --computer", {"players": "--computer"}),
    ("5, fork, 1", "show", {"moves": "To keep only the copy"}),
    ("5, fork, remove", "show", {}),
    ("damage", "show", {}),
]
# How the game is chosen. Only the first is in the quick run.
CHOICES = {
    "TTT_GAME": "TTT_GAME=lunch",
    "TTT_FILE": "TTT_FILE=shared/lunch.json",
    "TTT_DIR": "TTT_DIR=shared TTT_GAME=lunch",
}


def prepare(ttt, steps):
    path = Path(ttt.json(*NEW)["file"])
    for step in ["remove"] if steps is None else filter(None, steps.split(", ")):
        if step == "fork":
            shutil.copy(path, path.with_name(COPY))
            ttt.ok("move", 9, "--file", path.with_name(COPY))
        elif step in ("remove", "damage"):
            path.unlink() if step == "remove" else path.write_text("{")
        else:
            ttt.moves(step) if step.isdigit() else ttt.ok(*step.split())
    return path


def dropped(before, after):
    in_progress = before["turn"] and before["moves"] != after["moves"][: len(before["moves"])]
    has_fewer = any(after["score"][key] < count for key, count in before["score"].items())
    facts = {"moves": in_progress, "score": has_fewer}
    facts["players"] = before["players"] != after["players"]
    return [kind for kind, is_so in facts.items() if is_so]


@unix("runs sh")
@pytest.mark.parametrize(
    "choice",
    [pytest.param(name, marks=[pytest.mark.slow] * (name != "TTT_GAME")) for name in CHOICES],
)
@pytest.mark.parametrize(("steps", "command", "named"), MESSAGES, ids=[m[1] for m in MESSAGES])
def test_pasting_a_suggestion(ttt, home, monkeypatch, choice, steps, command, named):
    new_shell = Ttt("sh", "-c", env=dict(os.environ), cwd=home.parent)
    # What a command that fails to name its game would hit.
    for bystander in ["default"] + ["lunch"] * (choice != "TTT_GAME"):
        for words in [NEW, ["resign"], ["new"], ["move", 7], ["move", 8]]:
            ttt.ok(*words, "--game", bystander)
    for setting in CHOICES[choice].split():
        monkeypatch.setenv(*setting.split("="))
    path = prepare(ttt, steps)
    if command.startswith("list"):
        monkeypatch.setenv("TTT_DIR", "empty")
    message = "".join(ttt(*command.split())[1:])
    commands = re.findall(r": ((?:ttt|mv|rm) .*)", message)
    assert commands

    files = {file: file.read_bytes() for file in home.rglob("*.json")}
    before = ttt("show", "--json")
    for pasted in commands:
        if not pasted.startswith("ttt wait"):  # It would block, and cannot lose anything.
            # A look or a rematch may rely on a variable, and so find no game or be refused.
            is_short = pasted.startswith("ttt show") or f"Rematch: {pasted}" in message
            assert new_shell(pasted).code in ((0, 1, 3) if is_short else (0,)), pasted
        for file, content in files.items():
            assert file.name == COPY or file == path or file.read_bytes() == content, pasted
        if before.code == 0:
            for kind in dropped(json.loads(before.out), json.loads(ttt("show", "--json").out)):
                assert named[kind] in message, pasted
        for file in set(home.rglob("*.json*")) - set(files):
            file.unlink()
        for file, content in files.items():
            file.write_bytes(content)


@unix("runs sh")
@pytest.mark.parametrize(("played", "moves"), [("519", [5, 1]), ("", [5])])
def test_resigning_out_of_turn_is_offered_a_way_for_the_right_player(
    ttt, game, monkeypatch, played, moves
):
    who = "Luis" if played else "Oscar"
    new_shell = Ttt("env", "-u", "TTT_FILE", "-u", "TTT_PLAYER", "sh", "-c")
    ttt.moves(played)
    monkeypatch.setenv("TTT_PLAYER", who)
    pasted = new_shell.start(suggested(ttt.fails(1, "not_your_turn", "resign")))
    ttt.moves("" if played else "5", "--as", "Luis")
    assert finish(pasted).code == 0
    shown = ttt.json("show")
    assert (shown["moves"], shown["players"][shown["resigned"]]) == (moves, who)


REFUSALS = {
    "BadCellError": "move 0",
    "CellTakenError": "move 5",
    "MatchOverError": "resign, move 1",
    "BadNameError": "set --x o",
    "SeatedNameError": "set --x Oscar",
    "BadScoreError": "set --score 0 0 -1",
    "NotAPlayerError": "move 1 --as Ana",
    "NoComputerError": "new --level easy",
    "NotYourTurnError": "move 1 --as Luis",
    "ComputersSeatError": "new --computer --force, move 1 --as o",
    "NothingToUndoError": "undo --as Oscar",
    "WouldDiscardError": "new",
}


def subclasses(base):
    return [kind for child in base.__subclasses__() for kind in (child, *subclasses(child))]


def test_every_refusal_has_its_own_remedy(ttt, game, monkeypatch):
    explain = mock.Mock(wraps=explanations.explain)
    monkeypatch.setattr(explanations, "explain", explain)
    remedies = []
    for kind in subclasses(RulesError):
        ttt.ok(*NEW, "--force")
        ttt.moves("5")
        *_, refused = (ttt(*command.split()) for command in REFUSALS[kind.__name__].split(", "))
        assert (type(explain.call_args.args[0]), refused.code in (1, 2)) == (kind, True)
        remedies.append(refused.err.splitlines()[1])
    assert len(set(remedies)) == len(REFUSALS)
