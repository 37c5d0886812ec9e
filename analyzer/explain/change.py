"""One thing to do at the table, as data. wording.py makes its sentence."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from analyzer.model.cards import Card, Meld, Table
from analyzer.model.melds import is_meld
from analyzer.model.rules import Rules

Kind = Literal["lay", "add", "move", "split", "replace", "reorder", "remove"]
OFF_THE_TABLE = -1  # the target of a card that a repair removes


class Move(NamedTuple):
    card: Card
    source: int | None  # a slot of the table, or None for the hand
    target: int


@dataclass(frozen=True, kw_only=True)
class Change:
    """Slots never shift: an emptied one stays as `()`, and new ones go last."""

    kind: Kind
    moves: tuple[Move, ...]
    before: Table
    table: Table  # after the step
    layout: tuple[tuple[int, ...], ...]  # the same, numbering the old table and then the hand
    moved: tuple[int, ...]  # the numbers of the cards in `moves`
    is_run: bool  # the meld that it works toward
    rules: Rules = field(repr=False)

    @property
    def cards(self) -> Meld:
        return tuple(move.card for move in self.moves)

    @property
    def broken(self) -> tuple[int, ...]:
        """The slots whose cards are no meld after this step."""
        slots = enumerate(self.table)
        return tuple(slot for slot, cards in slots if cards and not is_meld(cards, self.rules))
