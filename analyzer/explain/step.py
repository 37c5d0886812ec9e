"""One thing to do at the table, as data. wording.py makes the sentence."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from analyzer.explain.wording import say_step
from analyzer.model.cards import Card, Meld, Table
from analyzer.model.rules import Rules

Kind = Literal["lay", "add", "move", "split", "replace", "reorder"]


class Move(NamedTuple):
    card: Card
    source: int | None  # a slot of the table, or None for the hand
    target: int


@dataclass(frozen=True, kw_only=True)
class Step:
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

    @cached_property
    def text(self) -> str:
        """As an instruction: "Put your red 7 after red 4–6"."""
        return say_step(self)

    @property
    def reported(self) -> str:
        """To follow a player's name: "puts their red 7 after red 4–6"."""
        return say_step(self, reported=True)
