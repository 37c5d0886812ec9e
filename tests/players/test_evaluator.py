"""The evaluator keeps the rules on heaps of cards, and must agree with the game's."""

from random import Random

import pytest

from analyzer.game.moves import Move
from analyzer.model.rules import Rules
from analyzer.players.arena import new_game
from analyzer.players.evaluator.network import fitted_weights, values_of
from analyzer.players.evaluator.onlooker import counted_rows
from analyzer.players.evaluator.outlook import Outlook
from analyzer.players.evaluator.situation import Situation
from analyzer.players.hard import Hard
from analyzer.players.plays import minus
from analyzer.solver.solve import play_exactly
from analyzer.solver.sweep.counting import codes
from tests.players.views import view_of
from training.evaluator import styles
from training.evaluator.rounds import play_round, result
from training.evaluator.self_play import stories


def facts(situation):
    habits = [each._replace(table=sorted(each.table)) for each in situation.habits]
    cards = [sorted(heap) for heap in (situation.table, *situation.hands)]
    return cards, situation.opened, habits, situation.stock, situation.seat, situation.passes


@pytest.mark.parametrize("seed", range(24))
def test_a_round_on_heaps_agrees_with_the_game_move_by_move(seed):
    random = Random(seed)
    house = {
        "ranks": random.randint(5, 8),  # a small deck, so that some rounds are blocked
        "copies": 1,
        "jokers": random.choice([0, 2]),
        "hand_size": 4,
        "opening_points": random.choice([0, 12, 18]),
        "must_play": random.random() < 0.5,
        "draw": random.choice(["one", "until_playable"]),
    }
    rules, seats = Rules.preset("rummikub", house), random.randint(2, 4)
    state = new_game(rules, ["strong"] * seats, seed, 0).state
    names = random.choices(["strong", "hard", "hoarder", "patient", "learner"], k=seats)
    before, *later = play_round(state, [styles.style_named(name, random) for name in names])
    for now in later:
        view, played = state.view(state.seat), now.judge.cards(minus(now.table, before.table))
        move = Move.play(play_exactly(view.position, played).table) if played else view.draw_or_pass
        state, before = state.after(move), now
        assert facts(now) == facts(Situation.open_handed(state))
    chances, points = result(before)
    assert state.is_over and tuple(points) == state.scores
    assert state.winner is None or chances[state.winner] == 1


def test_the_style_that_stands_for_hard_plays_as_hard_does():
    game = new_game(Rules.preset("rummikub"), ["hard", "hard"], 1, 0)
    while not game.is_over and game.view().stock_size:
        cards = styles.reserve(Situation.seen_in(game.view()))
        game = game.after(Hard().choose(game.view()))
        assert sorted(codes(game.state.history[-1].played)) == sorted(cards)


@pytest.mark.parametrize("seats", range(2, 7))
def test_chances_add_up_to_one_and_points_to_nothing_wherever_the_seats_begin(seats):
    state = new_game(Rules.preset("rummikub"), ["strong"] * seats, 0, 0).state
    rows = counted_rows(Situation.open_handed(state))
    chances, points = values_of([rows, rows[1:] + rows[:1]], fitted_weights())
    assert (chances[0].sum(), points[0].sum()) == pytest.approx((1, 0), abs=1e-9)
    assert chances[1, 0] == pytest.approx(chances[0, 1])
    assert all(0.01 < chance < 0.8 for chance in chances[0])  # a deal decides nothing


def test_the_chance_falls_as_the_next_player_nears_the_end():
    def chance(size):
        view = view_of("k1-9 | r3-11 | b5-13 | o2-7", "k12 k13 o11 b1 b2 r13 o13", [size])
        return Outlook(Situation.seen_in(view)).values([b""])[0].win_chance

    assert chance(1) + 0.1 < chance(5)


def test_self_play_gives_rows_that_the_shipped_weights_take():
    told = [story for seed in range(6) for story in stories(fitted_weights(), str(seed))]
    assert told
    for story in told:
        chances, _ = values_of(story.rows, fitted_weights())
        assert chances.shape == (len(story.rows), len(story.chances))
