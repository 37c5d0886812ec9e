from random import Random

import pytest

from analyzer.game.draft import Draft
from analyzer.game.moves import PENALTY, TIMEOUT
from analyzer.model.errors import RummyError
from analyzer.model.melds import is_meld
from analyzer.model.notation.reading import format_table, parse_cards
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.rooms.jokers import jokers_on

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


def bound(table, hand, **house):
    return Draft.start(
        Position.parse(table, hand, "rummikub", house={"joker_moves": "locked"} | house)
    )


def test_a_tile_dropped_on_a_locked_meld_and_taken_back_changes_nothing():
    draft = bound("j r7 r8 | k5 k6 j", "k3 r9")
    draft = draft.laid_out([[0, 1, 2], [3, 4, 5, 6]]).tidied()
    assert format_table(draft.table) == "j r7 r8 | k3 j k5 k6" and draft.layout[1][0] == 6
    draft = draft.laid_out([[0, 1, 2], draft.layout[1][1:]]).tidied()
    assert draft.layout == draft.home
    assert draft.laid_out([[0, 1, 2, 7], [3, 4, 5]]).tidied().fault is None


@pytest.mark.parametrize("moves", ["locked", "replace"])
def test_only_a_joker_that_is_free_may_go_to_the_other_end(moves):
    def jokers(*layout):
        shown = jokers_on(
            draft.cards, draft.home, draft.laid_out(layout).tidied().layout, draft.rules
        )
        return [(joker.locks, joker.other_end) for joker in shown]

    draft, locks = bound("k5 k6 j", "k4 k7 b1 b2 j", joker_moves=moves), moves == "locked"
    k4, k7, b1, b2, own = draft.numbers(parse_cards("k4 k7 b1 b2 j", draft.rules), draft.held)
    assert jokers([0, 1, 2]) == jokers([k4, 0, 1, 2]) == jokers([2, k4, 0, 1]) == [(locks, ())]
    assert jokers([0, 1, k7, 2]) == [(False, (2, 0, 1, k7))]
    assert jokers([own, 0, 1, 2])[0] == (False, (0, 1, 2, own))
    assert jokers([0, 1, 2], [b1, b2, own])[1] == (False, ())  # there is no 0


@pytest.mark.parametrize("seed", range(20))
def test_whatever_was_tried_a_meld_that_is_put_back_is_as_it_was(seed):
    random = Random(seed)
    house = {"joker_moves": random.choice(["locked", "replace"])}
    house["replace_from"] = random.choice(["hand", "anywhere"])
    draft = bound("j r7 r8 | k5 k6 j | k7 b7 o7 r7", "k3 k4 k8 r5 r9 r10", **house)
    for _ in range(12):
        layout = [list(place) for place in draft.layout] + [[]]
        number = random.randrange(len(draft.cards))
        layout = [[n for n in place if n != number] for place in layout]
        (place := random.choice(layout)).insert(random.randint(0, len(place)), number)
        draft = draft.laid_out(layout).tidied()
    shuffled = [random.sample(place, len(place)) for place in draft.home]
    back = draft.laid_out(shuffled).tidied()
    assert back.layout[:2] == draft.home[:2] and is_meld(back.table[2], draft.rules)
