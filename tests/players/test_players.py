from dataclasses import replace

import pytest

from analyzer.game.moves import DRAW, PASS
from analyzer.game.seats import Seat
from analyzer.model.errors import InputError
from analyzer.players import hurry
from analyzer.players.registry import LEVELS, computer_move, make_player
from tests.game.tables import random_game, state_of
from tests.players.views import view_of


def played_by(name, state):
    return state.after(make_player(name).choose(state.view(0))).history[-1].played


@pytest.mark.parametrize(
    ("table", "hand", "played"),
    [
        ("", "r4-7 k1", "r4 r5 r6 r7"),
        ("r4-6 | kbo9", "r7 r8 r9 k1", "r7 r8 r9"),
        ("r4-8", "r6 k1", "r6"),
        ("r4-7", "k7 b7 k1", "k7 b7"),
        ("", "k7 b7 j k1", "k7 b7 j"),
    ],
)
def test_easy_sees_simple_plays(table, hand, played):
    state = state_of(hand, "b1", table=table, stock="b2", rules="rummikub")
    assert " ".join(played_by("easy", state)) == played


@pytest.mark.parametrize(
    ("table", "card", "first"),
    [
        ("r4-6", "r7", "beginner"),
        ("r4-7 | b7-10", "k7", "easy"),
        ("r4-10 | b7-10", "k7", "casual"),
        ("r4-6 | b4-6 | k4-6", "o4", "strong"),
    ],
)
def test_each_level_sees_deeper(table, card, first):
    state = state_of(f"{card} o13", "b1", table=table, stock="b2", rules="rummikub")
    seeing = [name for name in LEVELS[:4] if played_by(name, state)]
    assert seeing == list(LEVELS[LEVELS.index(first) : 4])


@pytest.mark.parametrize(
    ("hand", "played"),
    [
        ("k1-4 b10-12 o1", ""),  # all in reserve
        ("k1-9 b10-12 o1", "k9"),
        ("k1-9 b10-12 j o1 o7", "k9"),
        ("k1-9 b10-12", "k1 k2 k3 k4 k5 k6 k7 k8 k9 b10 b11 b12"),
    ],
)
def test_hard_plays_one_tile_from_its_reserve(hand, played):
    state = state_of(hand, "b1", table="k10-13", stock="b2", rules="rummikub")
    assert " ".join(played_by("hard", state)) == played


@pytest.mark.parametrize(
    ("hand", "played"),
    [
        ("k1-9 b10-12 o1", ""),  # the classic reserve would be too small
        ("k1-9 b10-12 r1-3 j o1 o7 r9", "k9"),
    ],
)
def test_hard_keeps_more_and_keeps_its_jokers_at_twist(hand, played):
    state = state_of(hand, "b1", table="k10-13", stock="b2", rules="rummikub-twist")
    assert " ".join(played_by("hard", state)) == played


def test_hard_does_not_sit_on_a_full_hand():
    stuck = "k1 k2 k4 k5 k10 b1 b2 b4 b5 b10 o3 o6 o9 o12 r3 r6 r9 r12 r12"
    assert make_player("hard").choose(view_of("b7-9", stuck, [14])) == DRAW
    assert make_player("hard").choose(view_of("b7-9", f"{stuck} o13", [14])).kind == "play"


@pytest.mark.parametrize("seed", range(12))
def test_every_level_plays_legally_under_any_rules(seed):
    game = random_game(seed)
    names = (LEVELS[(seed + at) % 5] for at in range(len(game.seats)))
    game = replace(game, seats=tuple(Seat(name, name) for name in names))
    for _ in range(60):
        if not game.round_is_over:
            game = game.after(computer_move(game))  # through the referee
    assert game.state.history


def test_a_player_out_of_time_plays_what_a_person_sees(monkeypatch):
    state = state_of("r7 k1", "b1", table="r4-6", stock="b2", rules="rummikub")
    nothing = replace(hurry.solve(state.position, keep="r7"), status="time_limit")
    monkeypatch.setattr(hurry, "solve", lambda *_, **__: nothing)
    assert played_by("strong", state) == ("r7",)


def test_easy_makes_the_smallest_play_where_it_may_not_draw():
    state = state_of("4s 5s Kd", "2c", table="4-6h | 4-6c | 4-6d", stock="9c")
    assert len(played_by("easy", state)) == 1
    assert len(played_by("strong", state)) == 2


@pytest.mark.parametrize("name", ["easy", "strong"])
def test_an_opening_waits_for_its_points(name):
    def state(hand):
        return state_of(hand, "b1", table="r4-6", stock="b2", rules="rummikub", opened=False)

    assert played_by(name, state("k1-3 r7")) == ()
    assert played_by(name, state("k9-11 r7")) == ("k9", "k10", "k11")


@pytest.mark.parametrize("name", LEVELS)
def test_without_a_play_a_player_draws_or_passes(name):
    assert make_player(name).choose(state_of("2c", "9s", stock="Kd").view(0)) == DRAW
    assert make_player(name).choose(state_of("2c", "9s").view(0)) == PASS


def test_a_misspelt_player():
    with pytest.raises(InputError, match='did you mean "strong"'):
        make_player("strng")
