"""Real NFS and SMB, with two clients and a player on the server. See tests/rigs/guest.sh."""

import ctypes
import json
import os
import pickle
import time
import traceback
from pathlib import Path
from typing import NamedTuple

import pytest
from support import FORMATS, NEW, X_WINS, InProcess, Ttt, example, finish

pytestmark = pytest.mark.guest

LOCKING = ["nfs4", "nfs3", "smb"]
PLAYERS = 2000
ROUNDS = 15


class Person(NamedTuple):
    uid: int
    client: str | None  # None for the server itself.

    def games(self, share):
        return Path("/mnt" if self.client else "/srv", share, "games")

    def command(self, *words):
        """Run a real program as this person."""
        enter = ["nsenter", "-t", self._host(), "-n", "-u", "-m"] if self.client else []
        ids = f"--reuid={self.uid}", f"--regid={self.uid}", "--init-groups"
        return Ttt(*enter, "setpriv", *ids, *words, cwd="/")

    def start(self, game, job):
        """Begin `job(ttt)` as this person, in a fork: Python is slow to start in an emulator."""
        reader, writer = os.pipe()
        if not (child := os.fork()):
            try:
                self._become()
                os.environ["TTT_FILE"] = str(self.games(game.share) / game.name)
                os.write(writer, pickle.dumps(job(InProcess())))
            except BaseException:
                traceback.print_exc()
            os._exit(0)
        os.close(writer)

        def result():
            with open(reader, "rb") as pipe:
                data = pipe.read()
            os.waitpid(child, 0)
            return pickle.loads(data)

        return result

    def do(self, game, job):
        return self.start(game, job)()

    def _host(self):
        return Path(f"/job/{self.client}.pid").read_text().strip()

    def _become(self):
        for kind in ("net", "uts", "mnt") if self.client else ():
            with open(f"/proc/{self._host()}/ns/{kind}") as namespace:
                assert ctypes.CDLL(None).setns(namespace.fileno(), 0) == 0
        os.setgroups([PLAYERS])
        os.setgid(self.uid)
        os.setuid(self.uid)


class Game(NamedTuple):
    share: str
    name: str


LUIS, OSCAR, OSCAR_ON_SERVER = Person(1001, "a"), Person(1002, "b"), Person(1002, None)
rivals = pytest.mark.parametrize("rival", [OSCAR, OSCAR_ON_SERVER], ids=["client", "server"])


@pytest.fixture
def game(share):
    return Game(share, f"{os.urandom(4).hex()}.json")


@pytest.fixture(scope="module", autouse=True)
def _import_once(tmp_path_factory):
    """So that no fork has to."""
    path = tmp_path_factory.mktemp("warm") / "game.json"
    for command in ("show", "new", "move best", "wait --as o", "resign", "new"):
        InProcess()(*command.split(), "--file", path)


def together(game, jobs):
    moment = time.time() + 0.3

    def at_that_moment(job):
        return lambda ttt: (time.sleep(max(0, moment - time.time())), job(ttt))[1]

    return [result() for result in [who.start(game, at_that_moment(job)) for who, job in jobs]]


def slow_move(cell):
    """A move that dawdles between its read and its write, where races are lost."""

    def job(ttt, write=os.write):
        os.write = lambda *arguments: (time.sleep(0.15), write(*arguments))[1]
        return ttt("move", cell)

    return job


def moves(ttt):
    return ttt.json("show")["moves"]


@pytest.mark.parametrize("share", LOCKING)
def test_the_manuals_example_wakes_within_a_second(share):
    def start(person, name):
        script = example(name).replace("/srv/games", str(person.games(share)))
        return person.command("sh", "-euc").start(script)

    def moment_of_the_move(shell):
        assert any("took 5" in line for line in shell.stdout)
        return time.monotonic()

    assert OSCAR.do(Game(share, "lunch.json"), lambda ttt: ttt("show")).code == 3
    oscar, luis = start(OSCAR, "oscar"), start(LUIS, "luis")
    moved = moment_of_the_move(luis)
    delay = moment_of_the_move(oscar) - moved
    assert [finish(shell).code for shell in (oscar, luis)] == [0, 0]
    assert delay < 1


@pytest.mark.parametrize("name", ["new.json", "made/later/new.json"])
@pytest.mark.parametrize("share", LOCKING)
def test_a_game_is_seen_as_soon_as_it_exists(share, name):
    game = Game(share, name)
    assert OSCAR.do(game, lambda ttt: ttt("show")).code == 3
    LUIS.do(game, lambda ttt: ttt.ok(*NEW))
    assert OSCAR.do(game, moves) == []


def bot(name):
    def job(ttt):
        for played in range(2):
            score = None
            while not score or sum(score.values()) == played:
                waited = ttt("wait", "--as", name, "--json", "--timeout", 30)
                assert (waited.code in (0, 5), waited.err) == (True, "")
                score = json.loads(waited.out)["score"]
                if sum(score.values()) == played:
                    score = ttt.json("move", "best", "--as", name)["score"]
            if name == "Luis":
                ttt.ok("new")
            elif not played:
                ttt.ok("wait", "--as", name, "--next", "--timeout", 30)
        return [len(match["moves"]) for match in ttt.log()]

    return job


@pytest.mark.parametrize(
    ("share", "rival"),
    [
        *((share, OSCAR) for share in [*LOCKING, "noserverino", "nolock", "local_lock", "nobrl"]),
        *((share, OSCAR_ON_SERVER) for share in LOCKING),
    ],
    ids=lambda value: value if isinstance(value, str) else value.client or "server",
)
def test_bots_finish_matches(game, rival):
    LUIS.do(game, lambda ttt: ttt.ok(*NEW))
    assert together(game, [(LUIS, bot("Luis")), (rival, bot("Oscar"))]) == [[9, 9]] * 2


@rivals
@pytest.mark.parametrize("share", LOCKING)
def test_racing_moves_are_all_kept(game, rival):
    for _ in range(ROUNDS):
        LUIS.do(game, lambda ttt: ttt.ok(*NEW, "--force"))
        results = together(game, [(LUIS, slow_move(1)), (rival, slow_move(2))])
        assert [(result.code, result.err) for result in results] == [(0, "")] * 2
        assert sorted(rival.do(game, moves)) == [1, 2]


@pytest.mark.parametrize("share", LOCKING)
def test_release_1_0_on_one_client_races_this_one_on_the_other(game, share):
    LUIS.do(game, lambda ttt: ttt.ok(*NEW))
    racers = []
    for cell, person, release in ((1, LUIS, "old"), (2, OSCAR, "new")):
        path = person.games(share) / game.name
        slowly = "strace", "-o", os.devnull, "-P", path, "-e", "inject=write:delay_enter=2s"
        ttt = person.command(*slowly, f"/job/{release}/bin/ttt")
        racers.append(ttt.start("move", cell, "--file", path))
    assert [finish(racer).code for racer in racers] == [0, 0]
    assert sorted(LUIS.do(game, moves)) == [1, 2]


@pytest.mark.parametrize("place", ["", "plain/", "plain/sub{}/"])
@pytest.mark.parametrize("share", ["nfs4", "nfs3"])
def test_two_first_news_both_succeed(share, place):
    plain = OSCAR_ON_SERVER.games(share) / "plain"
    plain.mkdir(exist_ok=True)
    plain.chmod(0o775)
    for number in range(ROUNDS):
        game = Game(share, f"{place.format(number)}first-{number}.json")
        results = together(game, [(person, lambda ttt: ttt(*NEW)) for person in (LUIS, OSCAR)])
        assert [(result.code, result.err) for result in results] == [(0, "")] * 2


@pytest.mark.parametrize("share", LOCKING)
def test_a_1_0_file_that_grew_on_one_client_plays_on_the_other(game, share):
    path = OSCAR_ON_SERVER.games(share) / game.name
    path.write_bytes((FORMATS / "v1/won.json").read_bytes())
    path.chmod(0o664)
    assert OSCAR.do(game, moves) == [*map(int, X_WINS)]
    LUIS.do(game, lambda ttt: ttt.ok("new"))
    assert OSCAR.do(game, lambda ttt: ttt.json("move", 5))["moves"] == [5]
    assert len(LUIS.do(game, lambda ttt: ttt.json("log"))["matches"]) == 1


@pytest.mark.parametrize("share", ["smbplain"])
def test_a_default_samba_share_is_named_with_its_setting(game):
    LUIS.do(game, lambda ttt: ttt.ok(*NEW))
    message = OSCAR.do(game, lambda ttt: ttt.fails(4, "storage", "move", 5))
    assert "Samba, set 'inherit permissions = yes'" in message.splitlines()[-1]
