"""Cells and names as people type them."""

import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import NEW, unix

SIX = [
    ["6"], ["2", "3"], ["2 3"], ["2,3"], ["2, 3"], ["r2c3"], ["R2C3"], ["r2", "c3"], ["r2 C3"],
    [" 6 "], ["6\r"], ["\uff16"], ["\uff12", "\uff13"],
    ["\uff32\uff12\uff43\uff13"], ["2\uff0c3"], ["2\u30013"], ["2\u30003"], ["\ufeff6"],
]  # fmt: skip
NOT_CELLS = [
    [], [""], ["0"], ["10"], ["-1"], ["23"], ["5.0"], ["0_5"], ["+5"], ["05"], ["1abc"], ["b2"],
    ["0", "1"], ["1", "4"], ["1", "2", "3"], ["", "3"], ["2", " "], ["c3r2"], ["\u00b2"],
    ["\u0665"], ["best", "5"], ["\udcff"],
]  # fmt: skip
NAMES = [
    "José María", "李雷", "O'Brien \"Bob\"", "$(touch pwned)", "--force", "{0} %s", "x",
    "\U0001f469\u200d\U0001f4bb", "\u0645\u06cc\u200c\u0631\u0648\u0645", "a" * 96, '"' * 48,
]  # fmt: skip
NOT_NAMES = [
    "", "  ", "\u200b", "OSCAR", " oscar ", "o", "a\nb", "a\tb", "\x1b]0;x\x07", "a\x9bb",
    "a\u2028b", "\u202eabc", "\u2066abc", "a\udcff", "a" * 97, "é" * 49, '"' * 49,
]  # fmt: skip


@pytest.mark.parametrize("words", SIX)
def test_every_spelling_of_a_cell(ttt, game, words):
    assert ttt.json("move", *words)["moves"] == [6]


@pytest.mark.parametrize("words", NOT_CELLS, ids=ascii)
def test_anything_else_gets_the_accepted_forms(ttt, game, words):
    before = game.read_bytes()
    assert "r2c3" in ttt.fails(2, "usage", "move", *words)
    assert game.read_bytes() == before


@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_a_name_stays_text(ttt, path, name):
    assert f"{name} (X) to move." in ttt.ok("new", f"--x={name}")
    assert ttt.json("move", 5, f"--as={name}")["players"]["X"] == name


@pytest.mark.parametrize("name", NOT_NAMES, ids=ascii)
def test_a_bad_name_is_refused_and_creates_nothing(ttt, path, name):
    message = ttt.fails(2, "usage", "new", "--x", name, "--o", "Oscar")
    assert message.replace("\n", "").isprintable()
    assert not path.exists()


def test_names_are_trimmed_normalised_and_matched_in_any_case(ttt, path):
    players = ttt.json("new", "--x", " Jose\u0301\r", "--o", "Straße")["players"]
    assert players == {"X": "José", "O": "Straße"}
    assert ttt.json("show", "--as", "JOSE\u0301")["you"] == "X"
    assert ttt.json("show", "--as", "STRASSE")["you"] == "O"


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("I\u015f\u0131k", "I\u015eIK"),
        ("\u0130pek", "ipek"),
        ("Ali", "AL\u0130"),
        ("Νίκος", "\u039d\u0399\u039a\u039f\u03a3"),
        ("Ana", "\uff21\uff4e\uff41"),
        ("Ana", "\uff58"),
        ("Ana", "\ufeffAna\r"),
    ],
    ids=ascii,
)
def test_a_player_is_known_however_their_keyboard_spells_them(ttt, path, name, typed):
    ttt.ok("new", "--x", f"\ufeff{name}", "--o", "Bo")
    assert ttt.json("move", 5, "--as", typed)["players"]["X"] == name


def test_the_score_follows_a_name_into_capitals(ttt, path):
    ttt.ok("new", "--x", "Bo", "--o", "I\u015f\u0131k")
    ttt.ok("resign")
    assert ttt.json("new", "--x", "I\u015eIK", "--o", "Bo")["score"]["X"] == 1


@pytest.mark.parametrize(
    "pair", [("\u0131l\u0131k", "ilik"), ("Ana", "\uff21na"), ("Ana", "\uff58")], ids=ascii
)
def test_a_pair_that_differs_only_slightly_is_still_told_apart(ttt, path, pair):
    ttt.ok("new", "--x", pair[0], "--o", pair[1])
    assert [ttt.json("show", "--as", name)["you"] for name in pair] == ["X", "O"]


def test_full_width_commands_and_choices(ttt, path):
    assert ttt.json("\uff4e\uff45\uff57", "--first", "\uff4f")["first"] == "O"


@unix("passes bytes as an argument")
def test_invalid_bytes_in_a_name_are_refused_in_a_strict_locale(script, path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8:strict")
    result = script("new", "--x", os.fsdecode(b"caf\xe9"))
    assert result.code == 2
    assert "not valid UTF-8" in result.err


any_text = st.text(st.characters(exclude_categories=()))


@given(cell=any_text, name=any_text, who=any_text)
def test_arbitrary_text_never_crashes(ttt, game, cell, name, who):
    ttt.ok(*NEW, "--force")
    assert ttt("move", "--", cell).code in (0, 2)
    assert ttt("undo", "--as", who).code in (0, 1, 2)
    assert ttt("new", "--force", "--x", name).code in (0, 2)
    assert ttt("show").code == 0
