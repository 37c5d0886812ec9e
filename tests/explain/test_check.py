import pickle

import pytest

from analyzer import InputError, Position, check_move
from analyzer.model.referee import meld_fault

CLASSIC = {"rules": "rummikub-classic"}


def marked(table, places):
    return " ".join(table[entry][at] for entry, at in places)


@pytest.mark.parametrize(
    ("table", "after", "options", "reason", "at_fault"),
    [
        ("r4-6", "r4-6 | r12 r13 r1", {}, "loops", "r13 r1"),
        ("4-6h", "4-6h | Ks As 2s", {"rules": "machiavelli"}, "loops", "Ks As 2s"),
        ("r4-7", "r4 r5 | r6 r7 r8", {}, "too_short", "r4 r5"),
        ("r4-6", "r4 r5 r6 b7", {}, "mixed", "b7"),
        ("r4-6", "r4 r5 r6 r8", {}, "gap", "r4 r5 r6 r8"),
        ("r4-6 | k5 b5 o5", "r4-6 | k5 b5 o5 o5", {}, "repeated_suit", "o5 o5"),
        ("r4-6 | r5 k5 b5", "r4 r5 r5 r6 | r7 k7 b7", {}, "left_the_table", ""),
        ("r4-6", "r4-6", {}, "nothing_played", ""),
        ("r4-6", "r4-8", {"hand": "r7"}, "not_in_hand", "r8"),
        ("r4-6", "r4-10", {"house": {"max_play": 3}}, "over_the_cap", "r7 r8 r9 r10"),
        ("r4-6", "r4-6 | k1-3", {"opened": False}, "opening_too_small", "k1 k2 k3"),
        ("r4-6", "r4-7 | k10-12", {"opened": False}, "opening_uses_table", "r4 r5 r6"),
        ("r4-6 j", "r4-6 | k1 k2 j", CLASSIC, "locked_joker", "j"),
        ("r4-6 j", "r4-6 | k1 k2 j", {"house": {"joker_moves": "replace"}}, "bound_joker", "j"),
    ],
)
def test_the_rule_is_named_and_the_tiles_at_fault_are_marked(
    table, after, options, reason, at_fault
):
    check = check_move(Position.parse(table, **options), after)
    assert (check.legal, check.reason) == (False, reason)
    assert marked(check.after, check.marked_after) == at_fault
    assert check.text.startswith("Not legal: ")


def test_runs_do_not_loop_is_the_reason_a_player_would_give():
    assert check_move(Position.parse("r4-6"), "r4-6 | r12 r13 r1").text == (
        "Not legal: red 12, 13 and 1 is not a run or a set: "
        "a run cannot go on from red 13 to red 1."
    )


def test_a_tile_that_left_the_table_is_marked_where_it_lay():
    check = check_move(Position.parse("r7-9 | r4-7"), "r7-9 | r3-6")
    assert (check.reason, check.played, check.marked_before) == (
        "left_the_table",
        ("r3",),
        ((1, 3),),
    )


def test_a_legal_move_needs_no_hand():
    check = check_move(Position.parse("r4-8"), "r4-6 | r6-8")
    assert (check.legal, check.reason, check.played) == (True, None, ("r6",))
    opening = check_move(Position.parse("r4-6", opened=False), "r4-6 | k10 b10 j")
    assert opening.text == "Legal: it plays black and blue 10 and joker, and opens with 30 points."


def test_more_copies_than_the_deck_has_are_bad_input():
    with pytest.raises(InputError, match="after: 3 copies of red 4"):
        check_move(Position.parse("r4-6"), "r4-6 | r4-6 | r4-6")


def test_a_fault_crosses_from_a_worker_whole():
    position = Position.parse(hand="r4 r5")
    fault = pickle.loads(pickle.dumps(meld_fault(position.hand, position.rules)))
    assert (fault, fault.code, fault.cards) == (
        "a run or a set needs at least 3 tiles",
        "too_short",
        ("r4", "r5"),
    )
