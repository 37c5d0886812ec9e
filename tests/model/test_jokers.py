import pytest

from analyzer import Position, Rules
from analyzer.model.jokers import (
    Replacement,
    cards_to_replace_with,
    explain_play,
    is_locked,
    replacements,
    stands_for,
)
from analyzer.model.notation.reading import parse_table
from analyzer.model.referee import play_fault

CLASSIC = Rules.preset("rummikub-classic")


@pytest.mark.parametrize(
    ("meld", "cards"),
    [
        ("r7 r8 j", {2: ("r9",)}),
        ("j r7 r8", {0: ("r6",)}),
        ("j r8 r7", {2: ("r9",)}),
        ("k5 b5 j", {2: ("o5", "r5")}),
        ("k5 j j", {1: ("k6", "b5", "o5", "r5"), 2: ("k7", "b5", "o5", "r5")}),
        ("r1-3", {}),
    ],
)
def test_what_a_joker_stands_for(meld, cards):
    (meld,) = parse_table(meld, CLASSIC)
    assert stands_for(meld, CLASSIC) == cards
    assert is_locked(meld, CLASSIC) == bool(cards)


@pytest.mark.parametrize(
    ("hand", "after", "source"),
    [("k1 k2", "r7-9 | kbo9 | k1 k2 j", 1), ("k1 k2 r9", "r7-9 | kbor9 | k1 k2 j", None)],
)
def test_where_a_replacement_comes_from(hand, after, source):
    position = Position.parse("r7 r8 j | kbor9", hand, house={"joker_moves": "replace"})
    table = parse_table(after, position.rules)
    at_hand = cards_to_replace_with(position, table)
    ways = explain_play(position.table[:1], at_hand, table, position.rules)
    assert replacements(position, table, ways) == (Replacement(0, 2, "r9", source),)


@pytest.mark.parametrize(
    ("house", "table", "hand", "after", "fault"),
    [
        (
            {"joker_moves": "replace"},
            "r7 r8 j",
            "r5",
            "r5 j r7 r8",
            "this joker stands for red 9. Replace it with a red 9 from your rack first",
        ),
        ({}, "j o2-6", "b6 k6", "j o2-5 | kbo6", "orange 1, and its meld is locked"),
        ({"replace_both_suits": 1}, "k5 b5 j", "r5 o9 o10", "kbr5 | o9 o10 j", "both an orange 5"),
        ({"jokers_per_meld": 1}, "r7 r8 j", "j", "r7 r8 j j", "may hold only 1 joker"),
        ({"max_play": 3}, "", "r1-4", "r1-4", "at most 3 tiles, and this plays 4"),
    ],
)
def test_a_refusal_names_the_rule(house, table, hand, after, fault):
    position = Position.parse(table, hand, CLASSIC, house=house)
    assert fault in play_fault(position, parse_table(after, CLASSIC))


def test_an_opening_is_not_capped_and_moves_no_joker():
    position = Position.parse("r7 r8 j", "r9-13", CLASSIC, False, {"max_play": 3})
    assert play_fault(position, parse_table("r7 r8 j | r9-13", CLASSIC)) is None
    assert "where it is" in play_fault(position, parse_table("j r7 r8 | r9-13", CLASSIC))
