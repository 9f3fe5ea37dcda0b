"""Random sequences of commands, checked against a model that keeps a plain tally and log."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from support import DRAW, NEW, O_WINS, X_WINS

LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]


def test_no_point_and_no_match_is_counted_twice_or_dropped(ttt, path):
    class Commands(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            path.unlink(missing_ok=True)
            ttt.ok(*NEW)
            self.names, self.moves, self.tally = ("Luis", "Oscar"), "", Counter()
            self.opener, self.alternate, self.resigned, self.log = 0, False, False, []

        def mover(self, index):
            return self.names[(self.opener + index) % 2]

        def result(self):
            if self.resigned:
                return self.mover(len(self.moves) + 1)
            for index in (0, 1):
                if any(set(line) <= set(self.moves[index::2]) for line in LINES):
                    return self.mover(index)
            return "draws" if len(self.moves) == 9 else None

        def score(self):
            return {
                "X": self.tally[self.names[0]],
                "O": self.tally[self.names[1]],
                "draws": self.tally["draws"],
            }

        def entry(self, with_match=True, cleared=False):
            moves, result = (self.moves, self.result()) if with_match else ("", None)
            unfinished = "abandoned" if moves else None
            status = {None: unfinished, "draws": "drawn"}.get(result, "won")
            players = dict(zip("XO", self.names, strict=True))
            return [players, [*map(int, moves)], status, self.score(), cleared]

        def drop(self, board, score):
            with_match = board and bool(self.moves or self.resigned)
            cleared = score and any(self.score().values())
            if with_match or cleared:
                self.log.insert(0, self.entry(with_match, cleared))
            if board:
                self.opener ^= bool(self.alternate and self.result())
                self.moves, self.resigned = "", False
            if score:
                self.tally = Counter()

        def attempt(self, allowed, *command):
            assert ttt(*command).code == (0 if allowed else 1)
            return allowed

        @rule(cells=st.sampled_from([*"123456789", X_WINS, O_WINS, DRAW]))
        def move(self, cells):
            for cell in cells:
                if self.attempt(not self.result() and cell not in self.moves, "move", cell):
                    self.moves += cell
                    self.tally[self.result()] += bool(self.result())

        @rule()
        def resign(self):
            if self.attempt(not self.result(), "resign"):
                self.resigned = True
                self.tally[self.result()] += 1

        @rule()
        def undo(self):
            if self.attempt(self.moves or self.resigned, "undo"):
                self.tally[self.result()] -= bool(self.result())
                self.moves, self.resigned = self.moves if self.resigned else self.moves[:-1], False

        @rule(
            seats=st.none() | st.permutations(["Luis", "Oscar", "Ana"]),
            force=st.booleans(),
            alternate=st.none() | st.booleans(),
        )
        def new(self, seats, force, alternate):
            options = ["--x", seats[0], "--o", seats[1]] if seats else []
            options += {None: [], True: ["--alternate"], False: ["--no-alternate"]}[alternate]
            names = tuple(seats[:2]) if seats else self.names
            same_pair = set(names) == set(self.names)
            at_stake = (self.moves and not self.result()) or (self.tally.total() and not same_pair)
            if self.attempt(force or not at_stake, "new", *options, *["--force"] * force):
                if seats or alternate is not None:
                    self.alternate = bool(alternate)
                self.drop(board=True, score=not same_pair)
                self.names, self.opener = names, 0 if seats else self.opener

        @rule(options=st.sampled_from([[], ["--board"], ["--score"]]))
        def reset(self, options):
            ttt.ok("reset", *options)
            self.drop(options != ["--score"] or bool(self.result()), options != ["--board"])

        @rule(counts=st.tuples(*[st.integers(0, 2)] * 3))
        def set_score(self, counts):
            tally = Counter(dict(zip([*self.names, "draws"], counts, strict=True)))
            is_allowed = not self.result() or tally[self.result()]
            assert ttt("set", "--score", *counts).code == (0 if is_allowed else 2)
            if is_allowed and tally != self.tally:
                self.drop(board=False, score=True)
                self.tally = tally

        @invariant()
        def the_game_agrees(self):
            shown = ttt.json("show")
            assert (shown["moves"], shown["first"]) == ([*map(int, self.moves)], "XO"[self.opener])
            assert (shown["score"], shown["alternate"]) == (self.score(), self.alternate)

        @invariant()
        def the_log_agrees(self):
            keys = "players", "moves", "status", "score", "score_cleared"
            logged = [[entry[key] for key in keys] for entry in ttt.log()]
            expected = [self.entry()] * bool(self.result()) + self.log
            assert logged == expected[: max(len(logged), 14)]

    run_state_machine_as_test(Commands, settings=settings(max_examples=25, stateful_step_count=30))
