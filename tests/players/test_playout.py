"""The expert's playouts keep the rules on heaps of cards, and must agree with the game's."""

from dataclasses import replace
from random import Random

import pytest

from analyzer.game.moves import Move
from analyzer.model.cards import cards_in
from analyzer.model.rules import Rules
from analyzer.players.arena import new_game
from analyzer.players.expert.playout import Playout
from analyzer.players.expert.plays import minus
from analyzer.solver.solve import play_exactly
from analyzer.solver.sweep import max_cards
from analyzer.solver.sweep.counting import Judge, codes


@pytest.mark.parametrize("seed", range(24))
def test_a_playout_agrees_with_the_game_turn_by_turn(seed):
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
    state, judge = new_game(rules, ["strong"] * seats, seed, 0).state, Judge(rules)
    hands, opened = list(map(codes, state.hands)), [not rules.opening_points] * seats
    playout = Playout(judge, b"", hands, opened, list(codes(state.stock)), state.seat)
    while not state.is_over:
        assert not playout.is_over
        seat, table = playout.seat, playout.table
        # A playout draws from either end of its stock.
        state = replace(state, stock=judge.cards(bytes(playout.stock))[:: -1 if seat % 2 else 1])
        playout.take_turn()
        played = judge.cards(minus(playout.table, table))
        while state.seat == seat:
            if most := max_cards(state.position):
                assert len(played) == most
            view = state.view(seat)
            move = Move.play(play_exactly(view.position, played).table) if most else None
            state = state.after(move or view.draw_or_pass)
        assert (playout.seat, playout.passes) == (state.seat, state.passes)
        assert sorted(playout.table) == sorted(codes(cards_in(state.table)))
        assert list(map(sorted, playout.hands)) == [sorted(codes(hand)) for hand in state.hands]
    assert playout.is_over
    assert tuple(map(playout.points, range(seats))) == state.scores
    assert state.winner is None or playout.chance(state.winner) == 1
