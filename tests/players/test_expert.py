"""The expert: what it may see, what it chooses, and that it always plays by the rules."""

from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest

from analyzer.game.moves import DRAW
from analyzer.model.cards import cards_in, in_order
from analyzer.model.referee import check_play
from analyzer.model.rules import PRESETS, Rules
from analyzer.players.arena import new_game, play_games
from analyzer.players.expert import Expert, sight
from analyzer.players.expert.choice import Why
from analyzer.players.expert.player import decide
from analyzer.players.expert.sight import Sight
from analyzer.players.hoarder import Hoarder
from analyzer.players.registry import computer_move, play_out
from analyzer.players.standings import standings
from analyzer.solver.solve import solve
from analyzer.solver.sweep import counting, max_cards
from tests.players.views import view_of
from tests.random_positions import GAMES, random_rules, strict_rules


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(sight, "EFFORT", 400)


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
def test_shuffling_the_hidden_cards_does_not_change_its_move(name):
    rng = Random(1)
    for state in expert_turns(Rules.preset(name), ("expert", "strong", "strong")):
        shuffled = with_hidden_cards_shuffled(state, rng)
        assert shuffled != state
        move = Expert(5).choose(state.view(state.seat))
        assert Expert(5).choose(shuffled.view(state.seat)) == move


def test_it_chooses_the_same_from_the_counts_of_cp_sat(monkeypatch):
    monkeypatch.setattr(sight, "EFFORT", 100)
    views = {}
    for name, seed in product(("manipulation", "rummikub"), range(3)):
        for state in expert_turns(Rules.preset(name), ("expert", "hoarder"), seed):
            view = state.view(state.seat)
            views.setdefault(decide(view, 0).why, view)
    assert {Why.PLAYOUTS, Why.OPEN_SMALL, Why.HOLD, Why.GO_OUT} <= set(views)
    swept = [decide(view, 0) for view in views.values()]
    monkeypatch.setattr(counting, "kernel", lambda: None)
    monkeypatch.setattr(counting, "WHILE_COMPILING", 10**6)
    assert [decide(view, 0) for view in views.values()] == swept


@pytest.mark.parametrize("name", [*GAMES, "rummikub-classic"])
def test_a_new_game_starts_the_same_while_the_sweep_is_compiling(name, monkeypatch):
    def first_turns():
        return [list(islice(expert_turns(Rules.preset(name), seed=s), 8)) for s in range(3)]

    swept = first_turns()
    monkeypatch.setattr(counting, "kernel", lambda: None)
    monkeypatch.setattr("analyzer.players.expert.player.decide_plainly", None)
    assert first_turns() == swept


def test_a_late_turn_does_not_wait_for_the_compiler(monkeypatch):
    games = (expert_turns(Rules.preset("manipulation"), seed=seed) for seed in range(5))
    views = (state.view(state.seat) for game in games for state in game)
    view = next(view for view in views if decide(view, 0).why == Why.PLAYOUTS)
    solves, by_cp_sat = [], counting._by_cp_sat
    monkeypatch.setattr(counting, "kernel", lambda: None)
    monkeypatch.setattr(counting, "_by_cp_sat", lambda *args: solves.append(1) or by_cp_sat(*args))
    assert len(played_in(view).split()) == solve(view.position).cards_played
    assert len(solves) == counting.WHILE_COMPILING + 1  # and one for the most cards


@pytest.mark.parametrize("name", PRESETS)
def test_its_first_turns_ask_few_enough_questions_for_cp_sat(name, monkeypatch):
    monkeypatch.setattr(sight, "EFFORT", 10_000)
    sights = []
    monkeypatch.setattr(
        "analyzer.players.expert.player.Sight",
        lambda *args: sights.append(Sight(*args)) or sights[-1],
    )
    for state in expert_turns(Rules.preset(name)):
        if sum(event.seat == state.seat for event in state.history) > 6:
            break
    assert len(sights) > 6
    assert max(each.judge.asked for each in sights) < 50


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


def test_it_holds_playable_cards_while_it_may_draw():
    view = view_of("r4 r5 r6", "r7 k1 k2 k3 b9", [14])
    assert Expert().choose(view) == Hoarder().choose(view) == DRAW


def test_it_opens_small_and_keeps_its_joker():
    view = view_of("", "k10 b10 o10 r1 r2 r3 r4 j b5", [14], opened=False)
    assert played_in(view) == "k10 b10 o10"
    assert len(played_in(view, Hoarder()).split()) == 8


def test_it_waits_to_open_until_the_end_is_near():
    hand = "k10 b10 o10 k1 k4 b2 b6 o3 o7 r5 r8 r13"
    assert played_in(view_of("", hand, [14], opened=False)) == "draw"
    assert played_in(view_of("", hand, [3], opened=False)) == "k10 b10 o10"


def test_it_sheds_points_when_the_others_are_about_to_go_out():
    hand = "o9 o10 o11 o12 o13 r10 r11 r12 r13 b12 b13 o1"
    house = {"jokers": 0}
    near = view_of("k5-13 | b5-13 | o5-13 | r5-13", hand, [1, 1, 1], house=house)
    assert decide(near, 0).why == Why.SHED
    assert played_in(near) == "b12 b13 o9 o10 o11 o12 o13 r10 r11 r12 r13"
    assert played_in(view_of("k1-13", hand, [14, 14, 14], house=house)) == "draw"


def test_guessed_hands_fit_what_the_opponent_has_shown():
    states = list(expert_turns(Rules.preset("manipulation")))
    late = [state for state in states if state.opened[1 - state.seat] and not state.drawn][-3:]
    assert late
    for state in late:
        seen, rival = Sight(state.view(state.seat), 0), 1 - state.seat
        hands, stock = seen.guess()
        assert sorted(hands[rival] + bytes(stock)) == sorted(seen.unseen)
        assert len(hands[rival]) == len(state.hands[rival])
        assert not any(seen.judge.can_play(seen.table, bytes([code])) for code in hands[rival])


@pytest.mark.parametrize(
    ("name", "rival"), [("rummikub", "strong"), ("rummikub", "hoarder"), ("machiavelli", "strong")]
)
def test_it_wins_most_games(name, rival):
    result = standings(play_games(Rules.preset(name), ["expert", rival], 8, seed=0), 2)
    assert result.wins[0] >= 6 and result.points[0] > 0
