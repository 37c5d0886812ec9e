import pytest

from analyzer.game.draft import Draft
from analyzer.game.moves import PENALTY, TIMEOUT
from analyzer.model.errors import RummyError
from analyzer.model.notation.reading import format_table, parse_cards
from analyzer.model.position import Position
from analyzer.model.rules import Rules

# The table is 0 to 5, and the hand 6 and 7.
DRAFT = Draft.start(Position.parse(["4-6h", "8cds"], "Kc 7h"))


@pytest.mark.parametrize(
    ("game", "heap", "tidied"),
    [
        ("rummikub", "r6 r4 r5", "r4 r5 r6"),
        ("rummikub", "r4-8 r6", "r4 r5 r6 | r6 r7 r8"),
        ("rummikub", "r4-8 r6 r5", "r4 r5 r6 | r5 r6 r7 r8"),
        ("rummikub", "r4 r5 r6 j r8 r6", "r4 r5 r6 | r6 j r8"),
        ("rummikub", "r1-3 r5-7", "r1 r2 r3 | r5 r6 r7"),
        ("rummikub", "r4-7 r6", "r4 r5 r6 r6 r7"),
        ("rummikub", "j r5 r6", "j r5 r6"),
        ("rummikub", "r4 r6 j", "r4 j r6"),
        ("manipulation", "2s Ks As", "Ks As 2s"),
        ("manipulation", "As Ks", "Ks As"),
        ("manipulation", "Q-3s As", "As 2s 3s | Qs Ks As"),
        ("manipulation", "8s 8h 8h", "8h 8h 8s"),
    ],
)
def test_a_heap_orders_and_splits_itself(game, heap, tidied):
    rules = Rules.preset(game)
    hand = parse_cards(heap, rules)
    draft = Draft.start(Position(rules=rules, hand=hand)).laid_out([list(range(len(hand)))])
    assert format_table(draft.tidied().table) == tidied
    assert draft.tidied().tidied() == draft.tidied()


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        (None, "not a table"),
        ([1, 2], "not a table"),
        ([[0, 1, 2], [3, 4, 5, 8]], "from elsewhere"),
        ([[0, 1, 2], [3, 4, 5, -1]], "from elsewhere"),
        ([[0, True, 2], [3, 4, 5]], "from elsewhere"),
        ([[0, 1, 2, 7], [3, 4, 5, 7]], "in two places"),
        ([[0, 1, 2], [3, 4]], "8♠ must stay on the table"),
    ],
)
def test_a_layout_is_checked(layout, message):
    with pytest.raises(RummyError, match=message):
        DRAFT.laid_out(layout)


def test_what_happens_when_time_runs_out():
    assert DRAFT.move_at_timeout == TIMEOUT
    assert DRAFT.laid_out([[5, 3, 4], [0, 1, 2]]).move_at_timeout == TIMEOUT
    assert DRAFT.laid_out([[0, 1], [2], [3, 4, 5]]).move_at_timeout == PENALTY
    assert DRAFT.laid_out([[0, 1, 2, 6], [3, 4, 5]]).move_at_timeout == PENALTY
    assert DRAFT.laid_out([[0, 1, 2, 7], [3, 4, 5]]).move_at_timeout.kind == "play"


def test_tidying_leaves_a_bound_joker_its_meaning():
    draft = Draft.start(Position.parse("j r7 r8", "r9", "rummikub-classic"))
    assert draft.laid_out([[3, 0, 1, 2]]).tidied().table == (("j", "r7", "r8", "r9"),)
