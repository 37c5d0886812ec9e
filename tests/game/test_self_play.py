from collections import Counter

import pytest

from analyzer.game.game import Game, read_record
from analyzer.game.records import write_record
from analyzer.game.seats import Seat
from analyzer.model.cards import cards_in
from analyzer.model.errors import IllegalPlayError
from analyzer.model.referee import play_fault
from analyzer.model.rules import PRESETS
from analyzer.players.registry import play_out
from tests.game.tables import random_game

SEATS = [Seat("A", "strong"), Seat("B", "easy"), Seat("C", "strong"), Seat("D", "easy")]


def check_finished(game):
    assert len(game.rounds) == game.rules.rounds
    assert sum(game.totals) == 0
    for round in game.rounds:
        turns = list(round.turns())
        assert turns[-1].after == round.state
        assert round.state.is_over
        for number, turn in enumerate(turns):
            state = turn.after
            everything = [*cards_in(state.table), *cards_in(state.hands), *state.stock]
            assert Counter(everything) == Counter(game.rules.deck)
            assert turn.seat == (round.deal.first + number) % len(game.seats)
            if turn.move.kind == "play":
                assert play_fault(turn.position, turn.table) is None
    assert read_record(write_record(game)) == game


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_every_preset(rules, seats):
    check_finished(play_out(Game.new(rules, SEATS[:seats], seats)))


@pytest.mark.parametrize("seed", range(30))
def test_random_house_rules(seed):
    check_finished(play_out(random_game(seed)))


def test_a_seed_reproduces_a_match():
    first, second = (play_out(Game.new(PRESETS["rummikub"], SEATS[:2], 9)) for _ in range(2))
    assert first == second
    assert len({round.deal for round in first.rounds}) == 3
    assert first.totals[first.winner] == max(first.totals)


def test_a_next_round_needs_a_finished_round_and_an_unfinished_match():
    game = Game.new(PRESETS["manipulation"], SEATS[:2], 1)
    with pytest.raises(IllegalPlayError, match="not over yet"):
        game.next_round()
    with pytest.raises(IllegalPlayError, match="match is over"):
        play_out(game).next_round()
