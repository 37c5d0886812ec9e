import pytest

from analyzer import IllegalPlayError, Position, Rules
from analyzer.model.notation.reading import parse_cards, parse_table
from analyzer.model.referee import check_play, meld_fault, opening_points, play_fault


@pytest.mark.parametrize(
    ("game", "cards", "fault"),
    [
        ("manipulation", "8h 8h 8s", None),
        ("manipulation", "Kh Ah 2h", None),
        ("manipulation", "A-Kh Ah 2h", None),
        ("manipulation", "8h 8h 8s 8s 8c", "a set has at most 4 cards"),
        ("manipulation", "4h 5h", "a run or a set needs at least 3 cards"),
        ("manipulation", "4h 5h 6s", "a run needs one suit, and a set needs one rank"),
        ("manipulation", "4h 5h 7h", "the run has a gap at 6♥"),
        ("manipulation", "4h 5h 5h", "the run has the 5♥ twice"),
        ("machiavelli", "Qh Kh Ah", None),
        ("machiavelli", "Kh Ah 2h", "a run cannot loop from K♥ through A♥ to 2♥"),
        ("machiavelli", "A-Kh Ah", "the run has the A♥ twice"),
        ("machiavelli", "8h 8h 8s", "a set cannot repeat a suit, and this one has hearts twice"),
        ("rummikub", "r12 r13 r1", "a run cannot go on from red 13 to red 1"),
        ("rummikub", "r1-13 j", "a run has at most 13 tiles"),
        ("rummikub", "j j j", None),
    ],
)
def test_why_cards_are_no_meld(game, cards, fault):
    rules = Rules.preset(game)
    assert meld_fault(parse_cards(cards, rules), rules) == fault


@pytest.mark.parametrize(
    ("opened", "table", "fault"),
    [
        (True, "r1-4", None),
        (True, "r1-3", "play at least one tile from the hand"),
        (True, "r2-4", "the red 1 must stay on the table"),
        (True, "r1-5", "the red 5 is not in the hand"),
        (True, "r1-3 | r4", "red 4 is not a run or a set: a run or a set needs at least 3 tiles"),
        (False, "r1-3 | k10 b10 j", None),
        (False, "r1-3 | j k9 k10", None),  # at its best reading, 9 10 11
        (False, "r1-4 | k10 b10 j", "so leave red 1–3 as it is"),
        (
            False,
            "r1-3 | r4 k4 j",
            "needs 30 points in runs or sets from the hand alone, and this has 12",
        ),
    ],
)
def test_why_a_play_is_illegal(opened, table, fault):
    position = Position.parse("r1-3", "r4 k4 k9 k10 b10 j", opened=opened)
    found = play_fault(position, parse_table(table, position.rules))
    assert found is None if fault is None else fault in found


def test_opening_melds_may_be_rearranged_where_the_house_allows_manipulation():
    position = Position.parse("r7-9", "r10-12", opened=False, house={"manipulate_after_opening": 1})
    table = parse_table("r7-12", position.rules)
    assert opening_points(position, table) == 33
    assert check_play(position, table) == ("r10", "r11", "r12")
    with pytest.raises(IllegalPlayError, match="this has 0"):
        check_play(position, parse_table("r7-11", position.rules))
