"""Random forks of a game, judged by a full account of what each side went on to play."""

import random
from contextlib import suppress
from types import SimpleNamespace

import pytest

from ttt_cli.rules import RulesError, actions, series
from ttt_cli.rules.actions import Change
from ttt_cli.rules.lost_moves import lost_between_looks, lost_from_copy
from ttt_cli.rules.series import Setup
from ttt_cli.rules.snapshots import missed_ending
from ttt_cli.storage import codec
from ttt_cli.storage.codec import Saved

FORKS = 400
# Few cells and few names, so that the two sides often play alike.
STEPS = [
    *["move"] * 8,
    *["resign", "new"] * 2,
    *["swap", "other pair", "reset", "reset --board", "reset --score", "rename", "score"],
]


def act(game, step, chance):
    match step:
        case "move":
            return actions.move(game, chance.choice(game.match.free[:2] or [1]), None, min)
        case "resign":
            return actions.resign(game, None)
        case "undo":
            return actions.undo(game, None)
        case "rename":
            return series.correct(game, None, chance.choice(["Oscar", "Óscar"]), None, None)
        case "score":
            return series.correct(game, None, None, tuple(chance.choices([0, 1], k=3)), None)
        case "new" | "swap" | "other pair":
            seats = {"swap": (game.o.name, game.x.name), "other pair": ("Ana", "Bo")}.get(step, ())
            return series.start(game, Setup(*seats, force=True), None, min)
    return series.reset(game, None, min, board="score" not in step, score="board" not in step)


class Side:
    """A saved game, and every match that has been on its board since the fork."""

    def __init__(self, saved, chance, logs=True):
        self.saved, self.chance, self.logs = saved, chance, logs
        self.matches = [saved.game]

    def play(self, count, steps=STEPS):
        for step in self.chance.choices(steps, k=count):
            with suppress(RulesError):
                self.take(act(self.saved.game, step, self.chance))
        return self

    def take(self, change):
        if change.entry and change.entry.game.turns:
            self.matches.append(change.game)
        self.matches[-1] = change.game
        self.saved = self.saved.after(change if self.logs else Change(change.game))

    def snapshot(self):
        """Through the file, where old entries fall off. All are dated alike, as is worst."""
        saved = codec.decode(codec.encode(self.saved), 0, "")
        log = [entry._replace(at=0) for entry in saved.log()]
        return SimpleNamespace(game=saved.game, log=log.__iter__)

    def has_played(self, wanted):
        """Whether each wanted match began a match here, in order and each a different one."""
        played = iter(self.matches)
        return all(
            any(game.turns[: len(match.turns)] == match.turns for game in played)
            for match in wanted
            if match.turns
        )


def fork_points(seed):
    chance = random.Random(seed)
    for _ in range(FORKS):
        start = Saved(series.start(None, Setup("Luis", "Oscar"), None, min).game)
        yield Side(start, chance).play(chance.choice([0, 3, 10, 30, 100])).saved, chance


@pytest.mark.parametrize("logs", [True, False], ids=["logging", "release 1.0"])
def test_no_lost_move_goes_unannounced(logs):
    forks_that_lose = 0
    for saved, chance in fork_points("misses"):
        copy = Side(saved, chance).play(chance.randrange(1, 12), [*STEPS, "undo"])
        game = Side(saved, chance, logs).play(chance.choice([0, 2, 5, 12, 150]), [*STEPS, "undo"])
        if not game.has_played(copy.matches):
            forks_that_lose += 1
            assert lost_from_copy(copy.snapshot(), game.snapshot()), (copy.matches, game.matches)
    assert forks_that_lose > FORKS / 3


def test_an_earlier_state_loses_nothing_while_the_log_covers_it():
    for saved, chance in fork_points("false alarms"):
        copy, game = Side(saved, chance), Side(saved, chance).play(chance.randrange(16))
        assert not lost_from_copy(copy.snapshot(), game.snapshot()), game.matches


def test_corrections_between_two_looks_are_neither_an_ending_nor_lost_moves():
    for saved, chance in fork_points("corrections"):
        seen, found = Side(saved, chance), Side(saved, chance).play(3, ["move", "rename", "score"])
        looks = seen.snapshot(), found.snapshot()
        assert (missed_ending(*looks), lost_between_looks(*looks)) == (None, None)


def test_a_match_that_repeats_an_older_one_ends_only_once():
    side = Side(Saved(series.start(None, Setup("Luis", "Oscar"), None, min).game), random.Random())
    for step in ("resign", "reset", "resign"):
        side.play(1, [step])
    assert missed_ending(side.snapshot(), side.play(1, ["reset"]).snapshot()) is None
