"""The expert's choice as a hint."""

from dataclasses import replace
from random import Random

import pytest

from analyzer.explain.question import Question
from analyzer.game.moves import DRAW
from analyzer.model.errors import InputError
from analyzer.model.position import Position
from analyzer.model.referee import check_play
from analyzer.model.rules import Rules
from analyzer.players.advice import advise, advise_position
from analyzer.players.arena import new_game
from analyzer.players.expert.ranking import rank_turns
from analyzer.players.pinned import advise_within
from analyzer.players.reasons import percent
from analyzer.players.registry import computer_move
from analyzer.solver.program import Clock
from analyzer.solver.sweep import counting, max_cards
from tests.players.views import view_of
from tests.random_positions import strict_rules

HELD = Position.parse("r4 r5 r6", "r7 k1 k2 k3 b9 b10 o6 k6 k12 r13 o11")


def test_holding_back_is_explained_by_facts_of_the_position():
    hint = advise_position(HELD, [11])
    assert (hint.move, hint.played, hint.differs) == (DRAW, (), True)
    helps = outs_that_unstick(HELD)
    assert hint.reason == (
        "Draw, and keep black 1–3 and red 7: you cannot go out while 7 tiles have no place, "
        f"and {helps} of the 92 that you cannot see would help."
    )


def outs_that_unstick(position):
    def stuck(hand):
        return len(hand) - max_cards(replace(position, hand=hand))

    return sum(stuck((*position.hand, card)) < stuck(position.hand) for card in position.unseen)


def test_a_small_opening_comes_with_its_table():
    position = Position.parse("k3 k4 k5", "k10 b10 o10 r1 r2 r3 r4 j k6", opened=False)
    hint = advise_position(position, [6])
    assert check_play(position, hint.move.table) == hint.played == ("k10", "b10", "o10")
    assert hint.differs and hint.reason.startswith("Play black, blue and orange 10, and keep 5")


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ("7h", "Play 7♥: that wins the round."),
        ("Kc", "Draw: there is no play."),
        (
            "7h Kc",
            "Play 7♥: the next player has 3 cards, and this leaves you 13 points instead of 20.",
        ),
    ],
)
def test_it_agrees_with_the_most_cards_where_there_is_nothing_better(hand, reason):
    hint = advise(view_of("4h 5h 6h", hand, [3], "manipulation"))
    assert (hint.differs, hint.reason, hint.warning) == (False, reason, "")


@pytest.mark.parametrize("seed", range(8))
def test_advice_agrees_with_its_figures_and_with_the_expert_all_through_a_game(seed):
    rng = Random(seed)
    house = {"ranks": 7, "hand_size": 7, "opening_points": 12, "must_play": rng.random() < 0.3}
    rules = Rules.preset("rummikub", house)
    rules = strict_rules(rng, rules) if seed % 2 else rules
    game = new_game(rules, rng.choices(["strong", "hard"], k=rng.randint(2, 4)), seed, 0)
    while not game.is_over:
        hint, view = advise(game.view()), game.view()
        first, *rest = hint.choices
        assert (first.move, first.win_chance) == (hint.move, hint.win_chance)
        assert hint.played == rank_turns(view).options[0].cards
        assert hint.reason.endswith(".") and hint.reason.count(".") == hint.reason.count(":") == 1
        for choice in hint.choices:
            game.after(choice.move)  # through the referee
            assert 0 <= choice.win_chance <= 1
        if any(percent(choice.win_chance) > percent(hint.win_chance) for choice in rest):
            assert "wins more often" in hint.reason
        assert not hint.warning or hint.differs
        game = game.after(computer_move(game))


def test_pins_apply_to_the_reason_and_to_every_choice():
    position = Position.parse("r4-8 | k9 b9 o9 r9 | b1-3", "r6 j k10 k11 o13 b5 o2")
    pins = Question(position, keep=(position.rules.joker,), leave=position.table[:1])
    best = pins.best(Clock(10))
    hint = advise_within(pins, best, [5, 9], Clock(10))
    assert (
        best.cards_played == 2 and "5 tiles that" not in hint.reason and "keep 5" not in hint.reason
    )
    assert max(len(choice.played) for choice in hint.choices) == 2
    assert not any(pins.broken_pin(c.move.table) for c in hint.choices if c.played)


def test_a_hint_does_not_wait_for_the_sweep(monkeypatch):
    monkeypatch.setattr(counting, "kernel", lambda: None)
    monkeypatch.setattr(counting, "WHILE_COMPILING", 0)
    assert advise_position(HELD, [11]).move == DRAW


def test_it_passes_when_the_other_hands_leave_no_stock():
    position = Position.parse("r4 r5 r6", "k1")
    assert advise_position(position, [len(position.unseen)]).move.kind == "pass"


def test_loose_cards_are_regrouped_first():
    assert advise_position(Position.parse(["r4 r5", "r6"], "r7"), [5]).played == ("r7",)


@pytest.mark.parametrize("sizes", [[], [1] * 6, [0], [-3], [99], [50, 50], [2.5], ["many"]])
def test_impossible_sizes_are_refused(sizes):
    with pytest.raises(InputError, match="other hands"):
        advise_position(HELD, sizes)


def test_an_empty_hand_is_refused():
    with pytest.raises(InputError, match="round is over"):
        advise_position(Position.parse("r4 r5 r6"), [5])
