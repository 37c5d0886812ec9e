"""Every play of a game has its steps, whatever the house rules."""

import random

import pytest

from analyzer import Game, InputError, Move, Position, Rules, solve, steps_of
from analyzer.explain.steps import steps_between
from tests.explain.test_steps import assert_replays, replay
from tests.random_positions import strict_rules


def random_game(rng):
    while True:
        house = {
            "ranks": rng.randint(5, 9),
            "ace": rng.choice(["low", "high_or_low", "wrap"]),
            "distinct_suits": rng.random() < 0.7,
            "opening_points": rng.choice([0, 12, 20, 30]),
            "manipulate_after_opening": rng.random() < 0.7,
            "hand_size": rng.randint(5, 10),
            "starter_table": rng.random() < 0.2,
            "rounds": 1,
        }
        rules = strict_rules(rng, Rules.preset("rummikub", house))
        try:
            return Game.start(rng.randint(2, 4), rules=rules, seed=rng.getrandbits(32))
        except InputError:
            continue  # the deck cannot deal this


@pytest.mark.parametrize("seed", range(12))
def test_every_play_of_a_game_under_random_house_rules(seed):
    rng = random.Random(seed)
    game, plays = random_game(rng), 0
    while not game.is_over:
        view = game.view()
        assert_replays(play := solve(view.position))
        assert replay(view.position, steps_between(view.position, play.table))[0] == sorted(
            play.table
        )
        plays += bool(play.played)
        game = game.after(Move.play(play.table) if play.played else view.draw_or_pass)
    assert plays


@pytest.mark.parametrize(
    ("table", "hand", "count"),
    [
        ("k13 o13 r13 j", "b10-13 k1 k2", 6),
        ("k6 o6 r6 | j b12 b13", "k1 k12 b4-7 b11 b11 o6 o8 o11 o13 o13 r7 r11 r12 r13", 13),
    ],
)
def test_a_tile_of_the_opening_may_go_on_to_free_a_joker(table, hand, count):
    house = {"manipulate_after_opening": True}
    play = solve(Position.parse(table, hand, rules="rummikub-classic", house=house, opened=False))
    assert play.cards_played == count
    assert_replays(play)
    kinds = [step.kind for step in steps_of(play)]
    assert kinds[0] == "lay" and "replace" in kinds
