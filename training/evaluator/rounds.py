"""Rounds played on heaps of cards, with the sweep alone: no CP-SAT, no layouts and no referee.

While jokers are free, a heap is all that a later turn depends on, so these rounds are exact.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from analyzer.game.state import State
from analyzer.players.evaluator.situation import Situation, result_of
from analyzer.players.plays import ONE
from analyzer.solver.sweep.counting import codes

Style = Callable[[Situation], bytes]  # the cards to play; none to draw or pass


def seen_by_mover(situation: Situation) -> Situation:
    hands: list[bytes | None] = [None] * len(situation.sizes)
    hands[situation.seat] = situation.judge.by_value(situation.hand)
    return replace(situation, hands=hands)


def play_round(start: State, styles: Sequence[Style]) -> Iterator[Situation]:
    """Every situation of a round, with all hands known. The last one is over."""
    situation, stock = Situation.open_handed(start), list(codes(start.stock))[::-1]
    while not situation.is_over:
        yield situation
        seat, before = situation.seat, situation
        situation = before.after(styles[seat](seen_by_mover(before)))
        if situation.stock < before.stock:
            situation.hands[seat] = before.hand + ONE[stock.pop()]
    yield situation


def result(end: Situation) -> tuple[list[float], list[float]]:
    """The chances and the points by seat."""
    return result_of(end.judge, [hand or b"" for hand in end.hands])
