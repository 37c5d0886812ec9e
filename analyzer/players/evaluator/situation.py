"""A round at one moment, as heaps of card codes, with the hands that are known."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import NamedTuple

from analyzer.game.state import State
from analyzer.game.view import View
from analyzer.model.cards import cards_in
from analyzer.model.rules import Rules
from analyzer.solver.sweep.counting import Judge, codes
from analyzer.solver.sweep.marks import minus

_LARGEST_DECK = 160  # beyond it, one question about a hoarded hand can take a second


class Habits(NamedTuple):
    """What everyone has seen one player do in this round."""

    moves: int = 0
    plays: int = 0
    singles: int = 0  # plays of one card
    cards: int = 0  # played in all
    last: int = 0  # cards played in the latest move
    idle: int = 0  # moves since the latest play
    passed_over: int = 0  # the sizes of the tables that they drew at, since their first play
    table: bytes = b""  # as their latest move left it

    def after(self, played: int, table: bytes) -> "Habits":
        moves, plays, singles, cards, _, idle, passed_over, _ = self
        if played:
            singles += played == 1
            return Habits(
                moves + 1, plays + 1, singles, cards + played, played, 0, passed_over, table
            )
        passed_over += len(table) if plays else 0
        return Habits(moves + 1, plays, singles, cards, 0, idle + 1, passed_over, table)


@dataclass(slots=True)
class Situation:
    judge: Judge
    table: bytes
    hands: list[bytes | None]  # by seat; None where it is hidden
    sizes: list[int]
    opened: list[bool]  # who may use the table
    habits: list[Habits] | None  # None for a position that came without its moves
    stock: int
    seat: int  # to move
    passes: int = 0

    @staticmethod
    def seen_in(view: View, seconds: float = inf) -> "Situation":
        """From the view of the seat to move. Its judge raises `OutOfTimeError` after `seconds`."""
        judge = Judge(view.rules, view.table, monotonic() + seconds)
        seats = range(len(view.hand_sizes))
        habits = [Habits() for _ in seats]
        for event in view.history:
            table = codes(cards_in(event.table))
            habits[event.seat] = habits[event.seat].after(len(event.played), table)
        is_fresh = all(size == view.rules.hand_size for size in view.hand_sizes)
        return Situation(
            judge,
            judge.table,
            [judge.by_value(codes(view.hand)) if seat == view.seat else None for seat in seats],
            list(view.hand_sizes),
            [opened or not view.rules.has_opening for opened in view.opened],
            habits if view.history or (is_fresh and not any(view.opened)) else None,
            view.stock_size,
            view.seat,
            view.passes,
        )

    @staticmethod
    def open_handed(state: State, seconds: float = inf) -> "Situation":
        """With every hand known, but not the order of the stock."""
        situation = Situation.seen_in(state.view(state.seat), seconds)
        situation.hands = [codes(hand) for hand in state.hands]
        return situation

    @property
    def rules(self) -> Rules:
        return self.judge.rules

    @property
    def can_sweep(self) -> bool:
        """Whether the sweep can answer the hundreds of questions that looking ahead takes."""
        return self.judge.is_fast and len(self.rules.deck) <= _LARGEST_DECK

    @property
    def hand(self) -> bytes:
        """Of the seat to move."""
        hand = self.hands[self.seat]
        assert hand is not None
        return hand

    @property
    def others(self) -> list[int]:
        """The other seats, in turn order."""
        seats = len(self.sizes)
        return [(self.seat + step) % seats for step in range(1, seats)]

    @property
    def is_over(self) -> bool:
        return self.passes >= len(self.sizes) or not all(self.sizes)

    def unseen(self) -> bytes:
        """The cards that are neither on the table nor in the hand of the seat to move."""
        return minus(codes(self.rules.deck), self.table + self.hand)

    def after(self, play: bytes) -> "Situation":
        """After this play, or else a draw or a pass. A card drawn is counted, but is in no hand."""
        seat, table, draws = self.seat, self.table + play, not play and self.stock > 0
        hands, sizes, opened = self.hands[:], self.sizes[:], self.opened[:]
        hands[seat] = minus(self.hand, play)
        sizes[seat] += draws - len(play)
        opened[seat] |= bool(play)
        if habits := self.habits and self.habits[:]:
            habits[seat] = habits[seat].after(len(play), table)
        goes_on = draws and self.rules.draw == "until_playable"
        following = seat if goes_on else (seat + 1) % len(sizes)
        passes = 0 if play or draws else self.passes + 1
        return Situation(
            self.judge, table, hands, sizes, opened, habits, self.stock - draws, following, passes
        )


def result_of(judge: Judge, hands: Sequence[bytes]) -> tuple[list[float], list[float]]:
    """The chances and the points, by seat, of a round that has ended with these hands."""
    values, seats = [judge.value(hand) for hand in hands], len(hands)
    winner = values.index(min(values)) if all(hands) else hands.index(b"")
    if all(hands) and values.count(values[winner]) > 1:
        return [1 / seats] * seats, [0.0] * seats
    points = [float(values[winner] - value) for value in values]
    points[winner] = -sum(points)
    return [float(seat == winner) for seat in range(seats)], points
