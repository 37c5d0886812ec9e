"""What one seat can see: all that a computer player or a browser is ever given."""

from dataclasses import dataclass

from analyzer.game.moves import DRAW, PASS, Event, Move
from analyzer.model.cards import Card, Table
from analyzer.model.position import Position
from analyzer.model.rules import Rules


@dataclass(frozen=True, kw_only=True, slots=True)
class View:
    rules: Rules
    seat: int
    table: Table
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]  # by seat
    opened: tuple[bool, ...]  # by seat: who has made a play this round
    stock_size: int
    passes: int = 0  # in a row
    history: tuple[Event, ...] = ()  # of this round

    @property
    def position(self) -> Position:
        opened = self.opened[self.seat] or not self.rules.has_opening
        return Position(rules=self.rules, table=self.table, hand=self.hand, opened=opened)

    @property
    def draw_or_pass(self) -> Move:
        """The move of a player who does not play."""
        return DRAW if self.stock_size else PASS
