"""What the solver is asked to do."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from analyzer.model.cards import Card, Table, without
from analyzer.model.rules import Rules

TIME_LIMIT = 10.0  # seconds

Objective = Literal["cards", "points"]
OBJECTIVES = ("cards", "points")
# Of an old meld. "alone": it may grow but not be broken. "open": the solver decides.
Fate = Literal["open", "alone", "broken"]


class Task(NamedTuple):
    rules: Rules
    table: tuple[Card, ...] = ()  # cards that were on the table, and must end in melds
    must_play: tuple[Card, ...] = ()
    may_play: tuple[Card, ...] = ()
    one_of: tuple[Card, ...] = ()  # of `may_play`: cards of which no play has more than one
    old_melds: Table = ()  # of `table` and `must_play`; kept intact where that costs nothing
    lesser_melds: Table = ()  # likewise, where that costs no old meld
    fates: Mapping[int, Fate] = MappingProxyType({})  # by place in `old_melds`
    bound: Table = ()  # the melds, as the turn began, whose jokers the rules bind
    spare: tuple[Card, ...] = ()  # the table's cards that may replace those jokers
    max_play: int | None = None
    must_open: bool = False
    objective: Objective | Literal["fewest"] = "cards"
    other_than: tuple[tuple[Card, ...], ...] = ()  # leave out a card of each of these plays
    repeatable: bool = False  # the same one of equal answers, whether or not the sweep is loaded

    @property
    def cards(self) -> tuple[Card, ...]:
        """All that could end on the table."""
        return self.table + self.must_play + self.may_play


def fates_of(melds: Table, left_alone: Table) -> dict[int, Fate]:
    fates: dict[int, Fate] = {}
    for meld in left_alone if melds else ():
        twins = [at for at, other in enumerate(melds) if other == meld and at not in fates]
        # Regrouping loose cards may have added to it.
        grown = [at for at, other in enumerate(melds) if not without(meld, other)]
        fates[(twins or [at for at in grown if at not in fates] or grown)[0]] = "alone"
    return fates
