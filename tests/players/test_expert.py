"""The expert: what it may see, what it chooses, and that it always plays by the rules."""

from dataclasses import replace
from random import Random

import pytest

from analyzer.game.moves import DRAW
from analyzer.model.cards import cards_in, in_order
from analyzer.model.referee import check_play
from analyzer.model.rules import PRESETS, Rules
from analyzer.players.arena import new_game, play_games
from analyzer.players.expert import Expert, endgame
from analyzer.players.expert.ranking import rank_turns
from analyzer.players.hoarder import Hoarder
from analyzer.players.registry import computer_move, play_out
from analyzer.players.standings import standings
from analyzer.solver.program import Clock
from analyzer.solver.sweep import counting, max_cards
from tests.players.views import view_of
from tests.random_positions import random_rules, strict_rules


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(endgame, "EFFORT", 200)


def expert_turns(rules, players=("expert", "strong"), seed=0):
    """Each state of a game in which the expert is to move."""
    game = new_game(rules, players, seed, 0)
    while not game.is_over:
        if game.seats[game.state.seat].player == "expert":
            yield game.state
        game = game.after(computer_move(game))


def played_in(view, player=None):
    move = (player or Expert()).choose(view)
    return " ".join(check_play(view.position, move.table)) if move.kind == "play" else move.kind


def with_hidden_cards_shuffled(state, rng):
    others = [seat for seat in range(len(state.hands)) if seat != state.seat]
    hidden = [*state.stock, *cards_in(state.hands[seat] for seat in others)]
    rng.shuffle(hidden)
    hands = list(state.hands)
    for seat in others:
        hands[seat] = in_order(hidden.pop() for _ in hands[seat])
    return replace(state, hands=tuple(hands), stock=tuple(hidden))


@pytest.mark.parametrize("name", PRESETS)
def test_shuffling_the_hidden_cards_does_not_change_its_move(name, monkeypatch):
    # A busy machine must not hurry one of the two choices.
    monkeypatch.setattr("analyzer.players.hurry.MOVE_SECONDS", 60)
    rng = Random(1)
    for state in expert_turns(Rules.preset(name), ("expert", "strong", "strong")):
        shuffled = with_hidden_cards_shuffled(state, rng)
        assert shuffled != state
        move = Expert(5).choose(state.view(state.seat))
        assert Expert(5).choose(shuffled.view(state.seat)) == move


def test_it_values_a_turn_the_same_from_the_counts_of_cp_sat(monkeypatch):
    view = view_of("r4 r5 r6", "r7 k1 k2 k3 b6", [7], house={"ranks": 7})
    swept = rank_turns(view, Clock(600))
    monkeypatch.setattr(counting, "kernel", lambda: None)
    monkeypatch.setattr(counting, "WHILE_COMPILING", 10**6)
    assert rank_turns(view, Clock(600)) == swept
    assert len(swept.options) > 2 and swept.outs is not None


def test_a_turn_does_not_wait_for_the_compiler(monkeypatch):
    view = view_of("4-8h | 9c 9d 9s", "9h 3h Kc 2s", [4], "manipulation")
    monkeypatch.setattr("analyzer.players.expert.ranking.kernel", lambda: None)
    monkeypatch.setattr(counting, "kernel", None)
    assert set(played_in(view).split()) <= {"3h", "9h"}


def test_out_of_time_it_still_makes_a_legal_move():
    view = view_of("4-8h | 9c 9d 9s", "9h 3h Kc 2s", [4], "manipulation")
    ranking = rank_turns(view, Clock(0))
    assert ranking.outs is None
    assert check_play(view.position, ranking.options[0].play.table)


def test_a_seed_reproduces_a_game():
    game = new_game(Rules.preset("manipulation"), ["expert", "expert"], 3, 0)
    assert play_out(game) == play_out(game)


@pytest.mark.parametrize("seed", range(40))
def test_it_plays_legally_and_takes_every_win_under_any_rules(seed):
    rng = Random(seed)
    rules, seats = random_rules(rng), rng.randint(2, 4)
    while not seats * 3 <= len(rules.deck) <= 56:  # small, to be quick and to empty the stock
        rules = random_rules(rng)
    if seed >= 24:
        rules, seats = (
            strict_rules(rng, rules.with_house({"jokers": 0})),
            min(seats + 2, len(rules.deck) // 4 + 1),
        )
    house = {
        "hand_size": rng.randint(1, min(10, len(rules.deck) // seats)),
        "must_play": rng.random() < 0.4,
        "draw": rng.choice(["one", "until_playable"]),
    }
    players = ["expert", *rng.choices(["expert", "strong", "hoarder", "easy"], k=seats - 1)]
    game = new_game(rules.with_house(house), players, seed, 0)
    while not game.is_over:
        state = game.state
        game = game.after(computer_move(game))  # through the referee
        wins = max_cards(state.position) == len(state.hands[state.seat])
        if wins and game.seats[state.seat].player != "easy":
            assert game.state.winner == state.seat


def test_it_holds_playable_cards_while_it_is_far_from_going_out():
    view = view_of("r4 r5 r6", "r7 k1 k2 k3 b9 o2 o6 b12 k10 r13 o11", [11])
    assert Expert().choose(view) == Hoarder().choose(view) == DRAW


def test_it_opens_small_and_keeps_its_joker():
    view = view_of("k3 k4 k5", "k10 b10 o10 r1 r2 r3 r4 j k6", [6], opened=False)
    assert played_in(view) == "k10 b10 o10"
    assert len(played_in(view, Hoarder()).split()) == 8


def test_it_waits_to_open_until_the_end_is_near():
    hand = "k10 b10 o10 k1 k4 b2 b6 o3 o7 r5 r8 r13 b12 k7"
    assert played_in(view_of("r1 r2 r3", hand, [14], opened=False)) == "draw"


HOARD = "o9 o10 o11 o12 o13 r10 r11 r12 r13 b12 b13 o1 k1 b2"


@pytest.mark.xfail(reason="it draws; in 150 playouts that wins 36% against 29%, for 77 points less")
def test_it_sheds_points_when_the_others_are_about_to_go_out():
    near = view_of("k5-13 | b5-13 | o5-13 | r5-13", HOARD, [1, 1, 1], house={"jokers": 0})
    assert len(played_in(near).split()) >= 10


def test_without_the_sweep_it_opens_small_once_it_is_nearly_out():
    view = view_of("k5-9", "r5-13 b10-13 o1 k1", [9], "rummikub-twist", opened=False)
    assert len(played_in(view).split()) == 3


def test_it_holds_while_the_others_are_far_from_out():
    assert played_in(view_of("k3-13", HOARD, [14, 14, 14], house={"jokers": 0})) == "draw"


@pytest.mark.parametrize(
    ("name", "rival"), [("rummikub", "strong"), ("rummikub", "hoarder"), ("machiavelli", "strong")]
)
def test_it_wins_most_games(name, rival):
    result = standings(play_games(Rules.preset(name), ["expert", rival], 8, seed=0), 2)
    assert result.wins[0] >= 6 and result.points[0] > 0
