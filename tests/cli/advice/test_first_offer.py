"""Which offer comes first after a refused `new`, and that a rename says whose wins it moves."""

import pytest
from support import NEW, paste, suggested

LUNCH = "--game", "lunch"


def offers(ttt, typed, *game):
    return ttt.fails(1, "would_discard", "new", *typed.split(), *game).splitlines()[1:]


def start(ttt, seats, score="1 2 3"):
    ttt.ok("new", *seats.split(), *LUNCH)
    return ttt.json("set", "--score", *score.split(), *LUNCH)


@pytest.mark.parametrize("game", [(), LUNCH], ids=["default", "named"])
@pytest.mark.parametrize(
    "typed",
    [
        "",
        "--x Luis --o Oscar",
        "--x Oscar --o Luis --alternate",
        "--x LUIS --o oscar",
        "--x luis --o Oscar",
        "--x Luis --as Oscar",
    ],
)
def test_the_same_two_people_are_led_back_to_their_match(ttt, game, typed):
    ttt.ok(*NEW, *game)
    ttt.ok("set", "--score", 1, 2, 3, *game)
    before = ttt.json("move", 5, *game)
    first, *_, separate, discard = offers(ttt, typed, *game)
    assert suggested(first) == " ".join(["ttt", "show", *game])
    assert paste(ttt, first) == before
    assert ("separate game" in separate, "--force" in discard) == (True, True)


@pytest.mark.parametrize(
    ("seats", "played", "typed"),
    [
        ("--x Luis --o Oscar", "5", "--x Luis --o Maria"),
        ("--x Luis --o Oscar", "5", "--x Ana --o Ben"),
        ("--x Luis --o Oscar", "5", "--x Luis --o Oscar --computer"),
        ("--x Luis --o Oscar", "", "--x Luis --as Oscar"),
        ("--x Luis --computer", "5", "--x Luis --o Computer"),
        ("--x Luis --computer", "5", "--x Luis --computer"),
        ("--x Luis --computer", "5", "--x Luis --computer --as Ana"),
    ],
)
def test_nobody_else_is_led_to_it(ttt, seats, played, typed):
    start(ttt, seats)
    ttt.moves(played, *LUNCH)
    assert not any("ttt show" in line for line in offers(ttt, typed, *LUNCH))


@pytest.mark.parametrize("played", ["", "5"], ids=["between matches", "mid-match"])
@pytest.mark.parametrize(
    ("typed", "name"),
    [("--x Luis --o Maria", "Maria"), ("--x Maria --o Luis", "Maria"), ("--x Luis --o Bne", "Bne")],
)
def test_a_new_opponent_starts_at_zero_and_the_rename_is_second(ttt, played, typed, name):
    start(ttt, "--x Luis --o Ben")
    ttt.moves(played, *LUNCH)
    before = ttt.json("show", *LUNCH)
    separate, rename, _ = offers(ttt, typed, *LUNCH)
    started = paste(ttt, separate)
    assert (name in started["players"].values(), sum(started["score"].values())) == (True, 0)
    assert ttt.json("show", *LUNCH) == before
    assert f"rename Ben (O), whose wins go to {name}: " in rename
    assert paste(ttt, rename) == before | {"players": {"X": "Luis", "O": name}}


@pytest.mark.parametrize(
    ("seats", "typed", "players"),
    [
        ("--x Luis", "--x Luis --o Maria", "Luis Maria"),
        ("--o Oscar", "--x Maria --o Oscar", "Maria Oscar"),
        ("--x Luis --o Oskar", "--x Luis --o Oscar", "Luis Oscar"),
        ("--x Luis --o OSKAR", "--x Oscar --o Luis", "Luis Oscar"),
        ("--x Luis --o Oscar", "--x Luís --o Oscar --as Luís", "Luís Oscar"),
    ],
)
def test_an_unnamed_seat_or_a_near_name_is_first_offered_the_rename(ttt, seats, typed, players):
    before = start(ttt, seats)
    rename, separate, *_ = offers(ttt, typed, *LUNCH)
    assert ("whose wins go to" in rename, "separate game" in separate) == (True, True)
    renamed = paste(ttt, rename)
    assert list(renamed["players"].values()) == players.split()
    assert renamed["score"] == before["score"]


@pytest.mark.parametrize(
    ("score", "typed", "has_wins"),
    [
        ("1 0 1", "--x Luis --o Maria", False),
        ("1 0 1", "--x Maria --o Oscar", True),
        ("0 1 1", "--x Luis --o Maria", True),
        ("0 1 1", "--x Maria --o Oscar", False),
    ],
)
def test_wins_are_spoken_of_only_if_the_seat_has_some(ttt, score, typed, has_wins):
    start(ttt, "--x Luis --o Oscar", score)
    assert ("wins" in offers(ttt, typed, *LUNCH)[1]) == has_wins


def test_a_name_in_another_letter_case_gives_no_wins_away(ttt):
    start(ttt, "--x Luis --o Oscar")
    ttt.moves("5", *LUNCH)
    assert "only rename Oscar (O): " in offers(ttt, "--x Luis --o oscar", *LUNCH)[1]


def test_a_win_that_is_still_on_the_board_counts(ttt):
    ttt.ok(*NEW)
    ttt.ok("resign")
    assert "whose wins go to Maria" in offers(ttt, "--x Luis --o Maria")[1]
