"""What the referee answers when a rule is broken."""

from collections.abc import Iterable
from typing import Any, Literal, Self

from analyzer.language import Message
from analyzer.model.cards import Card, Meld

Code = Literal[
    # Of one meld.
    "mixed",
    "too_short",
    "too_long",
    "too_many_jokers",
    "repeated_suit",
    "repeated_rank",
    "loops",
    "gap",
    "double_joker",
    "change_joker",
    "mirror_joker",
    # Of a turn.
    "left_the_table",
    "not_in_hand",
    "nothing_played",
    "over_the_cap",
    "opening_uses_table",
    "opening_too_small",
    "opening_needs_run",
    "joker_in_opening",
    "bound_joker",
    "locked_joker",
]


class Fault(Message):
    """It reads as its sentence, and also says which rule it is and which cards break it."""

    code: Code
    cards: Meld
    meld: Meld  # where they lie, after the turn or else before it; empty if not in one meld

    def __new__(cls, why: Message, code: Code, cards: Iterable[Card] = (), meld: Meld = ()) -> Self:
        fault = super().__new__(cls, why.source)
        fault.code, fault.cards, fault.meld = code, tuple(cards), meld
        return fault

    def __reduce__(self) -> tuple[type[Self], Any]:
        return type(self), (Message(self.source), self.code, self.cards, self.meld)
