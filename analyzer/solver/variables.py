"""The kinds of variable that a layout is built from, and what each takes from the cards."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from analyzer.model.cards import Card, Meld, in_order
from analyzer.solver.candidates import Run, Supply
from analyzer.solver.program import Program, Sum

Take = Callable[[Card], Card]  # gives the card, or a joker once its copies are used up


class Runs(NamedTuple):
    """The runs that some cards may become. At most one is chosen."""

    options: dict[int, Run]
    jokers_for: dict[Card, int]  # what its own jokers stand for in the open places

    @property
    def chosen(self) -> Iterable[int]:
        return self.options.keys()

    def read(self, values: list[int], take: Take, joker: Card) -> Iterator[Meld]:
        for variable, run in self.options.items():
            if values[variable]:
                fill = _filler(self.jokers_for, values, take, joker)
                places = zip(run.laid, run.meanings, strict=True)
                yield tuple([card or fill(meant) for card, meant in places])


class Sets(NamedTuple):
    """Sets of one rank, as their number and how many of each card join the `base` of each."""

    base: Meld
    number: int
    members: dict[Card, int]
    jokers_for: dict[Card, int]

    @property
    def chosen(self) -> Iterable[int]:
        return (self.number,)

    def read(self, values: list[int], take: Take, joker: Card) -> Iterator[Meld]:
        if number := values[self.number]:
            fill = _filler(self.jokers_for, values, take, joker)
            dealt = counted(self.members, values)
            for first in range(number):  # dealt round, no set gets a suit twice without need
                yield in_order([*self.base, *map(fill, dealt[first::number])])


Shapes = Runs | Sets


def counted(variables: dict[Card, int], values: list[int]) -> list[Card]:
    return [card for card, variable in variables.items() for _ in range(values[variable])]


def _filler(jokers_for: dict[Card, int], values: list[int], take: Take, joker: Card) -> Take:
    wild = counted(jokers_for, values)

    def fill(card: Card) -> Card:
        if card in wild:
            wild.remove(card)
            return joker
        return take(card)

    return fill


class Variables:
    """`used[card]` is how many more of a card, or of jokers, the melds take than the old ones."""

    spare_jokers = False  # whether the melds may leave some, to be placed afterwards

    def __init__(self, program: Program, supply: Supply) -> None:
        self.program, self.supply, self.rules = program, supply, supply.rules
        self.used: defaultdict[Card, Sum] = defaultdict(dict)
        self.standing: defaultdict[Card, Sum] = defaultdict(dict)  # jokers, by their meaning

    def takes(self, cards: Iterable[Card], most: int, frees: Iterable[Card] = ()) -> int:
        """A variable, each count of which takes some cards and frees others."""
        variable, used = self.program.count(most), self.used
        for card in cards:
            takers = used[card]
            takers[variable] = takers[variable] + 1 if variable in takers else 1
        for card in frees:
            takers = used[card]
            takers[variable] = takers.get(variable, 0) - 1
        return variable

    def stand_in(self, card: Card, most: int) -> int:
        """A variable for the jokers that stand for this card."""
        variable = self.takes([self.rules.joker], most, frees=[card])
        self.standing[card][variable] = 1
        return variable

    def runs(self, runs: Iterable[Run], jokers: range, takes: Meld = (), frees: Meld = ()) -> Runs:
        """One of these runs, with so many jokers of its own in the open places."""
        options, places = {}, {}
        for run in runs:
            variable = self.takes(takes + run.open, 1, frees)
            options[variable], places[variable] = run, run.open
        return Runs(options, self._own_jokers(jokers, places, options))

    def members(self, cards: Iterable[Card], room: int, jokers: int = 0) -> dict[Card, int]:
        copies, jokers = self.supply.copies, jokers + self.supply.jokers
        limits = {card: min(copies[card] + jokers, room) for card in cards}
        return {card: self.takes([card], most) for card, most in limits.items() if most}

    def sets(
        self, base: Meld, number: int, members: dict[Card, int], gains: range, jokers: range
    ) -> Sets:
        """`number` sets that each gain so many of the members, with so many jokers among them."""
        total = dict.fromkeys(members.values(), 1)
        if gains[0]:
            self.program.require(total | {number: -gains[0]}, low=0)
        for member in total:
            # Without this, the LP would make a quarter of a set from one card.
            most = 1 if self.rules.distinct_suits else self.program.limits[member]
            if most < gains[-1] or self.rules.distinct_suits:
                self.program.require({member: 1, number: -most}, high=0)
        if len(total) > gains[-1] or not self.rules.distinct_suits:
            self.program.require(total | {number: -gains[-1]}, high=0)
        places: dict[int, Meld] = {member: (card,) for card, member in members.items()}
        return Sets(base, number, members, self._own_jokers(jokers, places, [number]))

    def _own_jokers(
        self, jokers: range, places: dict[int, Meld], chosen: Iterable[int]
    ) -> dict[Card, int]:
        """Jokers that stand in these places and no others, once one of `chosen` is."""
        if not jokers[-1] or not chosen:
            return {}
        offered: defaultdict[Card, Sum] = defaultdict(dict)
        for variable, cards in places.items():
            for card in cards:
                offered[card][variable] = offered[card].get(variable, 0) + 1
        jokers_for = {card: self.stand_in(card, jokers[-1]) for card in offered}
        for card, stand_in in jokers_for.items():
            self.program.require(offered[card] | {stand_in: -1}, low=0)
        placed = dict.fromkeys(jokers_for.values(), 1)
        if len(jokers) == 1:
            self.program.require(placed | dict.fromkeys(chosen, -jokers[0]), 0, 0)
            return jokers_for
        self.program.require(placed | dict.fromkeys(chosen, -jokers[-1]), high=0)
        if jokers[0]:
            self.program.require(placed | dict.fromkeys(chosen, -jokers[0]), low=0)
        return jokers_for
