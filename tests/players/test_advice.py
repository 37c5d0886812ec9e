"""The expert's choice as a hint."""

import pytest

from analyzer.game.moves import DRAW
from analyzer.model.errors import InputError
from analyzer.model.position import Position
from analyzer.model.referee import check_play
from analyzer.players import advice
from analyzer.players.advice import advise, advise_position
from analyzer.players.expert.choice import Choice, Why
from analyzer.solver.sweep import counting
from tests.players.views import view_of

HELD = Position.parse("r4 r5 r6", "r7 k1 k2 k3 b9")


def test_holding_back_is_explained():
    hint = advise_position(HELD, [14])
    assert (hint.move, hint.played, hint.differs) == (DRAW, (), True)
    assert hint.reason == (
        "Draw and keep the black 1, black 2, black 3 and red 7: they stay playable, "
        "and laying them down helps your opponent."
    )


def test_a_small_opening_comes_with_its_table():
    position = Position.parse("r4 r5 r6", "k10 b10 o10 r1 r2 r3 b5", opened=False)
    hint = advise_position(position, [14, 14])
    assert check_play(position, hint.move.table) == hint.played == ("k10", "b10", "o10")
    assert hint.differs and hint.reason.startswith("Play the black 10, blue 10 and orange 10 and")


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ("7h", "Play the 7♥: that wins the round."),
        ("Kc", "Draw: there is no play."),
        ("7h Kc", "Play the 7♥: nothing here does better than the most cards."),
    ],
)
def test_it_agrees_with_the_most_cards_where_there_is_nothing_better(hand, reason):
    hint = advise(view_of("4h 5h 6h", hand, [3], "manipulation"))
    assert (hint.differs, hint.reason) == (False, reason)


@pytest.mark.parametrize("why", Why)
def test_every_reason_is_one_sentence(why, monkeypatch):
    monkeypatch.setattr(advice, "decide", lambda view, seed: Choice(why))
    reason = advise_position(HELD, [14]).reason
    assert reason.endswith(".") and reason.count(".") == reason.count(":") == 1


def test_a_hint_does_not_wait_for_the_sweep(monkeypatch):
    monkeypatch.setattr(counting, "kernel", lambda: None)
    monkeypatch.setattr(counting, "WHILE_COMPILING", 0)
    assert advise_position(HELD, [14]).move == DRAW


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
