"""A round as its deal plus its moves, and its finished turns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from analyzer.game.deal import Deal
from analyzer.game.moves import Move
from analyzer.game.state import State
from analyzer.model.cards import Card, Table
from analyzer.model.position import Position
from analyzer.model.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Turn:
    """One finished turn."""

    number: int  # within its round, from 1
    before: State  # just before the move that ended the turn, so after any draws that did not
    move: Move
    after: State

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def position(self) -> Position:
        return self.before.position

    @property
    def table(self) -> Table:
        """The table that the turn left."""
        return self.after.table

    @property
    def played(self) -> tuple[Card, ...]:
        return self.after.history[-1].played

    @property
    def cards_drawn(self) -> int:
        return len(self.before.drawn) + self.after.history[-1].drawn

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """By seat, after the turn."""
        return self.after.hand_sizes


@dataclass(frozen=True, kw_only=True)
class Round:
    deal: Deal
    moves: tuple[Move, ...] = ()
    state: State  # where the moves have led

    @staticmethod
    def dealt(deal: Deal, rules: Rules, seats: int) -> "Round":
        return Round(deal=deal, state=deal.start(rules, seats))

    def after(self, move: Move) -> "Round":
        return Round(deal=self.deal, moves=(*self.moves, move), state=self.state.after(move))

    def turns(self) -> Iterator[Turn]:
        """The finished turns, in order."""
        before, number = self.deal.start(self.state.rules, len(self.state.hands)), 0
        for move in self.moves:
            after = before.after_trusted(move)
            if after.seat != before.seat:
                number += 1
                yield Turn(number=number, before=before, move=move, after=after)
            before = after


def ends_match(rounds: Sequence[Round], rules: Rules) -> bool:
    """Whether the last of these rounds is over, and no other follows it."""
    if not rounds[-1].state.is_over:
        return False
    if rules.match_points is None:
        return len(rounds) == rules.rounds
    totals = map(sum, zip(*(round.state.scores for round in rounds), strict=True))
    return max(totals) >= rules.match_points
