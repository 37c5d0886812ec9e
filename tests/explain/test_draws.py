"""What each unseen card allows, against one whole solve for each card."""

import os
import random

import pytest

from analyzer.explain.draws import cards_that_allow, larger_plays
from analyzer.explain.question import Question
from analyzer.model.notation.reading import parse_card, parse_table
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.solver.program import Clock
from tests.random_positions import random_position, random_rules, strict_rules

SEEDS = range(int(os.environ.get("RUMMY_TEST_SEEDS", 8)))


def questions(seed):
    """Under mixed house rules, with and without pins."""
    rng = random.Random(f"draws {seed}")
    twist = Rules.preset("rummikub-twist", {"ranks": 5, "opening_points": 8, "hand_size": 3})
    for rules in (random_rules(rng), strict_rules(rng, random_rules(rng)), twist):
        position = random_position(rng, rules, rng.randint(1, 4), rng.randint(2, 6))
        keep, leave = position.hand[: rng.randint(0, 1)], position.table[: rng.randint(0, 1)]
        yield Question(position, rng.choice(["cards", "cards", "points"]), (), keep, leave)


def best_with_each(question):
    cards = dict.fromkeys(question.position.unseen)
    return {card: question.after_drawing(card).best(Clock(60)) for card in cards}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_larger_play_is_found_at_its_full_size(seed):
    for question in questions(seed):
        best, rules = question.best(Clock(60)), question.position.rules
        size_of = rules.hand_value if question.objective == "points" else len
        expected = {
            card: (question.size(play), play.cards_played)
            for card, play in best_with_each(question).items()
            if question.size(play) > question.size(best) or (play.played and not best.played)
        }
        found = larger_plays(question, best, Clock(60))
        assert {card: (size_of(each), len(each)) for card, each in found} == expected, question


@pytest.mark.parametrize("seed", SEEDS)
def test_every_card_that_frees_a_stuck_one_is_found(seed):
    for question in questions(seed):
        position = question.position
        forced = Question(position, "cards", position.hand[-1:], question.keep, question.leave)
        if len(position.hand) > 1 and not forced.best(Clock(60)).played:
            expected = [card for card, play in best_with_each(forced).items() if play.played]
            assert list(cards_that_allow(forced, Clock(60))) == expected, forced


def test_a_locked_meld_does_not_stand_in_for_a_pinned_one_with_the_same_cards():
    house = {"joker_moves": "locked", "replace_from": "hand"}
    position = Position.parse("r4-7 | r4 r5 r6 r7 j", "k7 k1", "rummikub", house=house)
    pinned = Question(position, leave=position.table[:1])
    outs = dict(larger_plays(pinned, pinned.best(Clock(60)), Clock(60)))
    assert outs.keys() == {card for card, play in best_with_each(pinned).items() if play.played}
    assert "b7" not in outs
    drawn = pinned.after_drawing(parse_card("b7", position.rules))
    assert drawn.broken_pin(parse_table("r4-6 | r4 r5 r6 r7 j | k7 b7 r7", position.rules))
    assert not drawn.broken_pin(position.table)


def test_nor_for_a_pinned_one_whose_joker_is_replaced():
    house = {"joker_moves": "locked", "replace_from": "hand"}
    position = Position.parse("r4 r5 j | j r4 r5 r6", "r6 k1 k2", "rummikub", house=house)
    after = parse_table("r4 r5 r6 | j r4 r5 r6 | k1 k2 j", position.rules)
    assert Question(position, leave=position.table[:1]).broken_pin(after)
    assert not Question(position, leave=position.table[1:]).broken_pin(after)
