"""Under the stricter joker rules the steps are legal in their order."""

import random

import pytest

from analyzer import Position, solve, steps_of
from analyzer.model.cards import cards_in
from analyzer.model.jokers import stands_for
from tests.explain.test_steps import assert_replays
from tests.random_positions import random_position
from tests.shared_positions import positions


def assert_legal_in_order(play):
    position, steps = play.position, steps_of(play)
    rules, faces = position.rules, cards_in(position.table)
    numbers = iter(range(len(faces)))
    homes = [[next(numbers) for _ in meld] for meld in position.table]
    bound = {
        home[at]: (home, set(cards))
        for home, meld in zip(homes, position.table, strict=True)
        for at, cards in stands_for(meld, rules).items()
    }
    for step in steps:
        if step.kind == "replace" and step.moved[-1] in bound:
            assert set(step.cards[:-1]) <= bound.pop(step.moved[-1])[1], step.text
            if rules.replace_from == "hand":
                assert all(move.source is None for move in step.moves[:-1]), step.text
        elif rules.joker_moves == "locked":
            for joker, (home, _) in bound.items():
                (slot,) = (slot for slot in step.layout if joker in slot)
                assert all(n in slot or faces[n].is_joker for n in home), step.text
    for joker, (_, meanings) in bound.items() if steps else ():
        (at,) = (at for at, slot in enumerate(steps[-1].layout) if joker in slot)
        now = stands_for(steps[-1].table[at], rules)[steps[-1].layout[at].index(joker)]
        assert meanings & set(now), [step.text for step in steps]


def test_the_shared_positions():
    for position, _ in positions("joker-rules"):
        assert_replays(play := solve(position))
        if position.rules.binds_jokers:
            assert_legal_in_order(play)


@pytest.mark.parametrize("game", ["rummikub", "manipulation"])
@pytest.mark.parametrize("moves", ["replace", "locked"])
def test_random_positions(game, moves):
    rng = random.Random(4)
    for _ in range(60):
        house = {
            "jokers": 4,
            "joker_moves": moves,
            "replace_from": rng.choice(["hand", "anywhere"]),
        }
        rules = Position.parse(rules=game, house=house).rules
        assert_replays(play := solve(random_position(rng, rules, 6, 8)))
        assert_legal_in_order(play)


def test_both_suits_go_in_together():
    house = {"joker_moves": "locked", "replace_both_suits": True}
    steps = steps_of(solve(Position.parse("k5 b5 j", "r5 o5 o9 o10", house=house)))
    assert steps[0].text == "Replace the joker with your orange 5 and your red 5"
