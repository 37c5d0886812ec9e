"""Rules are declared once, and every game that they make can be played to its end."""

from dataclasses import replace

import pytest

from analyzer import LEVELS, Game, InputError, Position, Rules, SolverError, check_move, solve
from analyzer.game.game import read_record
from analyzer.game.records import write_record
from analyzer.game.seats import Seat
from analyzer.model import rules as declared
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.review.coach import study
from analyzer.solver.sweep.marks import game_of


@pytest.mark.parametrize(
    ("house", "after", "reason"),
    [
        ({"opening_run": True}, "k10 b10 o10", "opening_needs_run"),
        ({"opening_run": True}, "k10 b10 o10 | r1-3", None),
        ({"opening_run": True, "opening_points": 39}, "r13 j j", "opening_too_small"),
        ({"opening_jokers": False}, "k10 b10 j", "joker_in_opening"),
        ({"opening_jokers": False, "manipulate_after_opening": True}, "k10 b10 o10 j", None),
        ({"ace": "high", "opening_points": 0}, "r12 r13 r1", None),
        ({"ace": "high", "opening_points": 0}, "r1 r2 r3", "loops"),
    ],
)
def test_the_small_rules(house, after, reason):
    position = Position.parse(rules="rummikub", opened=False, house=house)
    assert check_move(position, after).reason == reason


def test_vatikan_opens_with_a_run_and_carries_on():
    assert not solve(Position.parse("4-6h", "7h 9c 9d 9s", "vatikan", opened=False)).played
    assert solve(Position.parse("4-6h", "7h 9c 10c Jc", "vatikan", opened=False)).goes_out


@pytest.mark.parametrize(
    "house", [{"joker_moves": "locked"}, {"jokers_per_meld": 1}, {"ace": "wrap"}, {"suits": 2}]
)
def test_a_combination_that_is_not_supported_names_both_keys(house):
    with pytest.raises(InputError, match=f"double_jokers and {next(iter(house))} conflict"):
        Rules.preset("rummikub-twist", house)


def test_an_engine_that_has_not_declared_a_rule_does_not_get_the_game(monkeypatch):
    silent = replace(declared.HOUSE_RULES["joker_value"], engines=())
    monkeypatch.setitem(declared.HOUSE_RULES, "joker_value", silent)
    assert game_of(Rules.preset("rummikub", {"rounds": 1}))
    position = Position.parse("r4-6", "r7", house={"joker_value": 77})
    assert not game_of(position.rules)
    with pytest.raises(SolverError, match="does not know"):
        solve(position)


def test_a_match_to_so_many_points_goes_on_until_someone_has_them():
    rules = Rules.preset("shanghai", {"match_points": 60, "hand_size": 3})
    game = play_out(Game.new(rules, [Seat("A", "beginner"), Seat("B", "strong")], 3))
    assert len(game.rounds) > 1 and max(game.totals) >= 60
    assert not replace(game, rounds=game.rounds[:-1]).is_over
    assert read_record(write_record(game), trusted=True) == game


@pytest.mark.parametrize("name", ["rummikub-twist", "vatikan", "shanghai"])
def test_every_level_plays_each_new_game_and_it_is_reviewed(name):
    house = {"hand_size": 5} | ({"ranks": 7, "opening_points": 12} if "twist" in name else {})
    game = play_out(new_game(Rules.preset(name, house), LEVELS, 1, 0))
    assert read_record(write_record(game), trusted=True) == game
    coaching = study(game, 1, seconds=3)
    assert sum(map(sum, coaching.swings)) == pytest.approx(0)
