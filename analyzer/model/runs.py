"""Where runs may lie, and what a reading of a meld is."""

from typing import Literal, NamedTuple

from analyzer.model.cards import Meld
from analyzer.model.rules import Rules

Kind = Literal["run", "set", "mirror"]


class Reading(NamedTuple):
    """One way to read cards as a meld."""

    kind: Kind
    cards: Meld  # in order, each joker in its place
    stands_for: Meld  # the same, with each joker replaced by its meaning
    spans: tuple[Meld, ...] = ()  # with special jokers: what each card stands for, from 0 to 2

    @property
    def points(self) -> int:
        return sum(card.rank for card in self.stands_for)


def run_starts(length: int, rules: Rules) -> range:
    """The ranks at which a run of this length may start."""
    if rules.ace == "wrap":
        return range(1, rules.ranks + 1)
    if length > rules.ranks:
        return range(0)
    top = rules.ranks + (rules.ace != "low")
    return range(1 + (rules.ace == "high"), top - length + 2)


def run_from(suit: int, start: int, length: int, rules: Rules) -> Meld:
    """Consecutive cards of a suit, going on from the top rank to the ace."""
    faces, ranks = rules.faces, rules.ranks
    return tuple([faces[suit * ranks + (start - 1 + step) % ranks] for step in range(length)])
