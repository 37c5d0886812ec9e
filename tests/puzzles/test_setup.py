"""Entering a position for Analyze, edit by edit."""

import pytest

from analyzer import IllegalPlayError, InputError
from analyzer.puzzles.setup.edits import (
    Apply,
    ChooseGame,
    Clear,
    DropPins,
    Leave,
    Pin,
    Remove,
    Set,
    Tap,
)
from analyzer.puzzles.setup.position import Setup
from analyzer.puzzles.setup.shown import shown

PLAYED = "r3 r4 r5 r6 r7 | k9 b9 o9 r9"


def after(setup, *edits):
    for edit in edits:
        setup = edit.on(setup)
    return setup


def taps(cards, to="table"):
    return [Tap(card, to) for card in cards.split()]


ENTERED = after(
    Setup(rules="rummikub"), *taps("r3 r4 r5 r6 k9 b9 o9"), *taps("r7 r9 k1 k5", "hand")
)
PINNED = after(ENTERED, Pin("k1", ""), Leave("k9 b9 o9", True))


def test_taps_are_regrouped_but_not_across_new_meld():
    edits = [*taps("k9 b9 o9 k9 k10 k11"), Tap("k12", "meld"), *taps("k13 j"), Tap("r9", 0)]
    assert after(Setup(rules="rummikub"), *edits).table == "k9 b9 o9 r9 | k9 k10 k11 | k12 k13 j"


def test_a_third_copy_is_refused_in_words():
    with pytest.raises(InputError, match="3 copies of red 7"):
        after(ENTERED, *taps("r7 r7"))


def test_a_tile_typed_just_before_apply_counts_and_a_second_apply_is_refused():
    applied = after(ENTERED, Set({"hand": "r7 r9 k1 k5 b13"}), Apply(PLAYED))
    assert (applied.table, applied.hand) == (PLAYED, "k1 k5 b13")
    with pytest.raises(IllegalPlayError):
        after(applied, Apply(PLAYED))


def test_apply_opens_keeps_the_pins_and_a_left_meld_grows():
    applied = after(PINNED, Apply(PLAYED))
    assert (applied.keep, applied.leave) == ("k1", "k9 b9 o9 r9")
    opening = Setup(table="k1-3", hand="r10-12 k4", opened="false")
    assert after(opening, Apply("k1-3 | r10-12")).opened == ""


@pytest.mark.parametrize(
    ("slip", "mend", "missing"),
    [
        (Remove("b9", 1), Tap("b9", 1), "black, blue and orange 9"),
        (Set({"table": "r3-6 | k9 b9 o8"}), Set({"table": "r3-6 | kbo9"}), "orange 9"),
        (Tap("k2", 1), Remove("k2", 1), ""),
        (Remove("k1", "hand"), Tap("k1", "hand"), "black 1"),
        (Set({"hand": "r7 r9 k11 k5"}), Set({"hand": "r7 r9 k1 k5"}), "black 1"),
    ],
)
def test_a_slip_is_told_and_loses_no_pin(slip, mend, missing):
    slipped = shown(after(PINNED, slip))
    assert missing in slipped.missing_pins and bool(missing) == bool(slipped.missing_pins)
    mended = shown(after(PINNED, slip, mend))
    assert (mended.asked.keys["keep"], mended.asked.keys["leave"]) == ("k1", ["k9 b9 o9"])
    assert not mended.missing_pins


def test_missing_pins_can_be_forgotten():
    setup = after(PINNED, Remove("b9", 1), DropPins())
    assert (setup.keep, setup.leave) == ("k1", "")


def test_clear_keeps_the_game_and_typed_tiles_choose_theirs():
    cleared = after(Setup(hand="r1-3", opened="false", keep="r1"), Clear(), Clear())
    assert cleared.query == {"rules": "rummikub", "opened": "false"}
    assert after(Setup(rules="manipulation"), Set({"hand": "r1-3"})).rules == "rummikub"


def test_what_was_tapped_is_never_named_by_its_code():
    broken = shown(after(ENTERED, Remove("r4", 0)))
    assert broken.broken_meld.startswith("Red 3, 5 and 6 is not a run or a set")
    other_game = shown(after(ENTERED, ChooseGame("machiavelli")))
    assert other_game.mistake.text.startswith("Machiavelli is played with cards, and these are")
    fewer = shown(after(ENTERED, Set({"house": "ranks=8,hand_size=5"})))
    assert fewer.mistake.text.startswith("This game has no black 9.")


@pytest.mark.parametrize("field", ["rules", "house", "table", "hand", "opened", "keep", "leave"])
def test_a_mistake_names_its_field(field):
    assert shown(ENTERED.changed(**{field: "nonsense"})).mistake.field == field
