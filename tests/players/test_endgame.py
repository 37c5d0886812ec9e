"""The endgame search against a plain minimax over the real game."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

from analyzer.game.moves import PASS, Move
from analyzer.model.cards import cards_in, in_order
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.players.evaluator.blocking import cheap_block
from analyzer.players.expert import Expert
from analyzer.players.expert.ranking import rank_turns
from analyzer.solver.solve import solve
from analyzer.solver.sweep import max_cards
from analyzer.solver.sweep.counting import Judge, codes
from analyzer.solver.sweep.marks import minus
from tests.players.views import endgame_of
from tests.random_positions import random_position


def legal_moves(state):
    hand, moves = state.hands[state.seat], []
    for size in range(1, len(hand) + 1):
        for cards in dict.fromkeys(combinations(hand, size)):
            if max_cards(replace(state.position, hand=cards)) == size:
                # One heap will do for a table: the sweep reads only which cards are on it.
                moves.append(Move.play((in_order([*cards_in(state.table), *cards]),)))
    return moves if moves and state.rules.must_play else [*moves, PASS]


@cache
def minimax(state):
    """For seat 0: 1, 0 or -1."""
    if state.is_over:
        return {0: 1, None: 0, 1: -1}[state.winner]
    results = [minimax(replace(state.after_trusted(m), history=())) for m in legal_moves(state)]
    return max(results) if state.seat == 0 else min(results)


def small_endgames(count):
    """With at most eight cards off the table, a play to make, and no win at once."""
    rng = Random(0)
    house = {"ranks": 5, "copies": 1, "jokers": 0, "hand_size": 1, "opening_points": 0}
    while count:
        rules = Rules.preset("rummikub", house | {"must_play": rng.random() < 0.3})
        position = random_position(rng, rules, melds=4, hand=rng.randint(3, 4))
        if 2 <= len(position.unseen) <= 4 and 0 < max_cards(position) < len(position.hand):
            count -= 1
            yield endgame_of(position, passes=rng.randint(0, 1))


def test_it_keeps_the_best_result_in_small_endgames():
    thrown_away = 0
    for state in small_endgames(40):
        best, view = minimax(state), state.view(0)
        assert minimax(replace(state.after(Expert().choose(view)), history=())) == best
        assert rank_turns(view).options[0].is_proved == (best == 1)
        most = state.after(Move.play(solve(state.position).table))
        thrown_away += minimax(replace(most, history=())) < best
    assert thrown_away  # by the most cards, so the search mattered


def test_outside_the_sweeps_range_it_keeps_the_card_that_the_opponent_needs():
    house = {"suits": 2, "ranks": 7, "copies": 1, "jokers": 0, "hand_size": 1}
    position = Position.parse("k4-7 | b3-6", "k3 b1 b7", "rummikub", house=house)
    assert position.unseen == ("k1", "k2", "b2")
    state = endgame_of(position, passes=1)
    assert max_cards(state.after(Move.play(solve(position).table)).position) == 3
    assert state.after(Expert().choose(state.view(0))).hands[0] == ("k3", "b1")


def test_a_block_stops_every_way_out_and_can_spare_no_card():
    rng, rules, blocked = Random(1), Rules.preset("rummikub", {"ranks": 5, "hand_size": 1}), 0
    judge = Judge(rules)
    for _ in range(60):
        deck = codes(rng.sample(rules.deck, len(rules.deck)))
        hand, rest = deck[:9], deck[9 : rng.randint(20, 42)]

        def lets_out(kept, hand=hand, rest=rest):
            spare = minus(hand, kept)
            plays = (c for size in range(len(spare) + 1) for c in combinations(spare, size))
            return any(judge.fits(rest + bytes(play)) for play in plays)

        block = cheap_block(judge, b"", hand, rest)
        blocked += bool(block)
        assert not block or not lets_out(block)
        assert all(lets_out(minus(block, bytes([code]))) for code in block)
        assert block or judge.fits(rest) or not lets_out(b"")
    assert blocked > 5
