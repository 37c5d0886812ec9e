"""The smaller models, which place spare jokers afterwards, answer as the full ones do."""

from itertools import islice
from random import Random

import pytest

from analyzer import Position, solve
from analyzer.model.notation.reading import format_table
from analyzer.solver import encoding, search
from analyzer.solver.solve import task_for
from tests.random_positions import random_position, random_rules, strict_rules
from tests.shared_positions import positions


def assert_both_models_agree(position, monkeypatch, **options):
    plays = [solve(position, **options)]
    with monkeypatch.context() as full:
        full.setattr(search, "models_for", lambda task: [encoding.encode(task)])
        plays.append(solve(position, **options))
    small, whole = ((p.cards_played, p.points, p.melds_kept, p.status) for p in plays)
    assert small == whole, (position, options)


def test_under_mixed_house_rules(monkeypatch):
    for seed in range(200):
        rng = Random(f"spare {seed}")
        rules = strict_rules(rng, random_rules(rng))
        rules = rules.with_house({"joker_moves": "free", "distinct_suits": True})
        position = random_position(rng, rules, rng.randint(0, 7), rng.randint(1, 9), wild=0.06)
        leave = [meld for meld in position.table if seed % 3 == 0 and rng.random() < 0.3]
        play, objective = position.hand[: rng.random() < 0.2], rng.choice(["cards", "points"])
        assert_both_models_agree(position, monkeypatch, objective=objective, play=play, leave=leave)


def test_with_special_jokers(monkeypatch):
    for position, _ in islice(positions("twist"), 0, None, 4):
        assert_both_models_agree(position, monkeypatch)


@pytest.mark.parametrize(
    ("table", "hand", "house", "played"),
    [
        ("kbor5", "j", {}, 0),
        ("", "j r1", {}, 0),
        ("kbor5", "j j", {}, 2),
        ("", "j j j", {"jokers": 3}, 3),
        ("r1-13", "j", {}, 1),
        ("r4 j r6", "j", {"jokers_per_meld": 1}, 0),
        ("kbor5", "change", {"change_jokers": 1}, 0),
        ("r2-12", "double", {"double_jokers": 1}, 1),
    ],
)
def test_a_joker_that_fits_at_no_end_of_a_meld(table, hand, house, played):
    assert solve(Position.parse(table, hand, "rummikub", house=house)).cards_played == played


def test_a_spare_joker_does_not_turn_a_run_round():
    house = {"ranks": 8, "ace": "high_or_low"}
    play = solve(Position.parse("k3-8 k1", "j", "rummikub", house=house))
    assert (format_table(play.table), play.melds_kept) == ("j k3 k4 k5 k6 k7 k8 k1", 1)


def test_a_kept_meld_with_a_joker_may_be_turned_round_a_lap():
    house = {"ranks": 8, "ace": "wrap"}
    position = Position.parse("k5 k6 k7 k8 k1 k2 j", "k1 k4", "rummikub", house=house)
    assert solve(position, leave=position.table).played == ("k1", "k4")


def test_a_locked_meld_of_jokers_alone_has_few_readings():
    house = {"jokers": 4, "joker_moves": "locked"}
    position = Position.parse("joker joker joker", "2c", "manipulation", house=house)
    assert len(encoding.encode(task_for(position)).ways[0]) < 100  # of over 300
