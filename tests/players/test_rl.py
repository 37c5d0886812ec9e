from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from analyzer import IllegalPlayError, solve
from analyzer.model.cards import without
from analyzer.rl import env

# Its advice against observations with a mask, which its own board games have too.
pytestmark = pytest.mark.filterwarnings("ignore:Observation")


@pytest.mark.parametrize(("rules", "seats"), [("rummikub", 2), ("manipulation", 3)])
def test_pettingzoos_own_tests(rules, seats):
    api_test(env(rules, seats=seats), num_cycles=100)
    seed_test(lambda: env(rules, seats=seats), num_cycles=50)


@pytest.mark.parametrize(
    ("rules", "house"),
    [
        ("rummikub", {"jokers": 4}),
        ("rummikub-classic", {"jokers": 4}),
        ("machiavelli", {"opening_points": 20, "jokers": 2}),
        ("manipulation", {}),
        ("rummikub", {"max_play": 3, "opening_points": 0, "hand_size": 6}),
    ],
)
def test_the_mask_is_what_cp_sat_says(rules, house, monkeypatch):
    monkeypatch.setattr("analyzer.solver.narrowing.loaded_kernel", lambda: None)
    table, random, picked = env(rules, house=house), Random(1), ()
    table.reset(seed=2)
    cards = table.unwrapped.cards
    for step in range(70):
        observation, _, terminated, _, _ = table.last()
        if terminated:
            break
        mask, position = observation["action_mask"], table.unwrapped.game.view().position
        left = without(position.hand, picked)
        if picked or step % 8 == 0:
            fitting = {card for card in set(left) if solve(position, play=(*picked, card)).played}
            assert {card for card, on in zip(cards, mask, strict=False) if on} == fitting
            assert mask[-2] == bool(picked and solve(position, play=picked, keep=left).played)
            assert mask[-1] == (not picked and not (fitting and position.rules.must_play))
        table.step(action := random.choice(mask.nonzero()[0]))
        picked = (*picked, cards[action]) if action < len(cards) else ()


def test_a_masked_action_is_refused_and_changes_nothing():
    table = env(render_mode="ansi")
    table.reset(seed=0)
    before = table.render()
    with pytest.raises(IllegalPlayError, match="mask"):
        table.step(len(table.unwrapped.cards))
    assert table.render() == before
