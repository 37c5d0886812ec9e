"""Seeded random positions under rules that the sweep itself answers."""

from random import Random
from unittest.mock import patch

from analyzer.model.rules import Rules
from analyzer.solver.solve import solve
from analyzer.solver.sweep import engine
from tests.random_positions import GAMES, random_position, strict_rules


def by_cp_sat_alone(position, **options):
    with patch.object(engine, "_kernel", None):
        return solve(position, **options)


def rules_in_range(rng):
    """A preset half of the time; otherwise house rules, often with few ranks so that cards meet."""
    if rng.random() < 0.5:
        return Rules.preset(rng.choice(GAMES))
    copies = rng.randint(1, 4)
    house = {
        "ranks": rng.choice([5, 5, 6, 7, 8, 10, 13, 13, 26]),
        "copies": copies,
        "jokers": rng.randint(0, min(4, 7 - copies)),
        "ace": rng.choice(["low", "high_or_low", "wrap"]),
        "distinct_suits": rng.random() < 0.6,
        "opening_points": rng.choice([0, 5, 12, 20, 30, 50, 100]),
    }
    return Rules.preset("rummikub", house)


def strict_position(seed):
    """With more jokers on the table, and any of the keys that restrict a turn."""
    rng = Random(seed)
    rules = rules_in_range(rng)
    rules = strict_rules(rng, rules.with_house({"copies": min(rules.copies, 3)}))
    melds, hand = rng.choice([(3, 7), (8, 12), (16, 16)])
    return random_position(rng, rules, rng.randint(1, melds), rng.randint(1, hand), wild=0.06)


def position_in_range(seed):
    rng = Random(seed)
    rules = rules_in_range(rng)
    if rng.random() < 0.25:  # few cards, where a spare joker may find no place
        return random_position(rng, rules, rng.randint(0, 2), rng.randint(1, 7))
    return random_position(rng, rules, rng.randint(0, 22), rng.randint(1, 24))
