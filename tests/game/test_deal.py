from collections import Counter

import pytest

from analyzer.game.deal import deal
from analyzer.model.cards import cards_in
from analyzer.model.errors import InputError
from analyzer.model.melds import read_meld
from analyzer.model.rules import PRESETS, Rules


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_deal_shares_out_the_deck(rules, seats):
    state = deal(rules, seats, 5).start(rules, seats)
    assert state.hand_sizes == (rules.hand_size,) * seats
    assert Counter([*cards_in(state.hands), *state.stock]) == Counter(rules.deck)
    assert deal(rules, seats, 5) == deal(rules, seats, 5) != deal(rules, seats, 6)


def test_who_starts():
    def firsts(name):
        return {deal(PRESETS[name], 3, seed).first for seed in range(30)}

    assert firsts("manipulation") == {0}
    assert firsts("machiavelli") == firsts("rummikub") == {0, 1, 2}


def test_the_highest_tile_starts():
    for seed in range(30):
        dealt = deal(PRESETS["rummikub"], 4, seed)
        others = [tile.rank for seat, tile in enumerate(dealt.picks) if seat != dealt.first]
        assert len(others) == 3
        assert dealt.picks[dealt.first].rank > max(others)


def test_picks_that_always_tie_go_by_lot():
    tiny = {"suits": 2, "ranks": 2, "copies": 1, "jokers": 0, "hand_size": 1}
    assert deal(Rules.preset("rummikub", tiny), 4, 0).picks == ()


@pytest.mark.parametrize("name", PRESETS)
def test_the_starter_table_is_two_sets_and_four_runs_from_the_deck(name):
    rules = Rules.preset(name, {"starter_table": True, "copies": 1})
    dealt = deal(rules, 2, 1)
    assert [read_meld(meld, rules).kind for meld in dealt.table] == ["set"] * 2 + ["run"] * 4
    assert Counter([*cards_in(dealt.table), *dealt.order]) == Counter(rules.deck)


@pytest.mark.parametrize(
    ("house", "seats", "message"),
    [
        ({}, 1, "2 to 6 players, not 1"),
        ({}, 7, "2 to 6 players, not 7"),
        ({"hand_size": 30}, 4, "4 hands of 30 need 120 cards, but the deck has 104"),
        ({"hand_size": 50, "starter_table": True}, 2, "and a starter table need 118"),
        ({"min_meld": 5, "starter_table": True}, 2, "cannot lay out two sets"),
    ],
)
def test_a_table_that_the_deck_cannot_serve(house, seats, message):
    with pytest.raises(InputError, match=message):
        deal(Rules.preset("manipulation", house), seats, 0)
