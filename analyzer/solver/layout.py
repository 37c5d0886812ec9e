"""The variables for laying cards out in melds, and how to read a solution of them.

All variables at zero is the table as it stands. Each variable is a change: break an old meld,
extend one, or form a new one. The LP then starts beside the answer and has little to do.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from analyzer.model.cards import Card, Meld, cards_in, in_order, without
from analyzer.model.jokers import Way
from analyzer.model.melds import has_too_many_jokers, is_set, meld_points, read_meld
from analyzer.model.rules import Rules
from analyzer.solver.candidates import (
    Supply,
    extensions,
    of_rank,
    runs_around,
    runs_with_jokers_anywhere,
    sets_are_listed,
)
from analyzer.solver.program import Program, Sum
from analyzer.solver.task import Fate
from analyzer.solver.variables import Sets, Shapes, Variables

_NONE = range(1)


class Laid(NamedTuple):
    """A meld of a solution."""

    cards: Meld
    old: int | None  # the old meld that it keeps


class OldMeld(NamedTuple):
    cards: Meld
    fate: Fate
    broken: int | None  # a variable, unless its fate settles that
    shapes: Sequence[Shapes] = ()  # what it may grow into


class _Locked(NamedTuple):
    cards: Meld
    shapes: Shapes
    old: int | None  # the old meld that it keeps


class Layout(Variables):
    """Jokers come from one pool for all melds, and a solution only says what they stand for.

    Where a meld's jokers must be counted, each meld has variables for its own. With `meanings`,
    so has every old meld with a joker, even if it stays as it is, so that `standing` is complete.
    """

    def __init__(
        self,
        program: Program,
        supply: Supply,
        old_melds: Iterable[tuple[Meld, Fate]] = (),
        meanings: bool = False,
        jokers: int = 0,  # in all; the supply lacks those of melds that must stay
        meant: Meld | None = None,  # all that bound jokers could stand for, if that is known
    ) -> None:
        super().__init__(program, supply)
        limit = self.rules.jokers_per_meld
        self._limit = limit if limit and limit < max(jokers, supply.jokers) else None
        self._meanings = meanings
        self.old = [self._allow_changing(meld, fate) for meld, fate in old_melds]
        self._new = dict(self._allow_short_melds(self.rules.faces if meant is None else meant))
        self._new_sets = [] if sets_are_listed(self.rules) else list(self._allow_counted_sets())
        self._locked: list[_Locked] = []

    def pool_jokers(self) -> None:
        """Let a joker fill any open place. This comes last, once all the places are known."""
        if self._limit or not self.supply.jokers:
            return
        for card in [card for card in self.used if not card.is_joker]:
            self.stand_in(card, self.supply.jokers)
        # A locked meld's own cards are no open places.
        reserved: defaultdict[Card, Counter[int]] = defaultdict(Counter)
        for cards, shapes, _ in self._locked:
            for card in cards:
                reserved[card].update(shapes.chosen)
        reserved.pop(self.rules.joker, None)
        broken = {old.broken for old in self.old}
        for card, own in reserved.items():
            places = {v: n - own[v] for v, n in self.used[card].items() if v not in broken}
            self.program.require({v: n for v, n in places.items() if n}, low=0)

    def _jokers(self, placed: int = 0, loose: int = 0) -> range:
        """How many own jokers fill open places, in a meld that has some and must take others."""
        if self._limit is None:
            return range(loose, loose + 1)
        return range(loose, min(self._limit - placed, loose + self.supply.jokers) + 1)

    def _allow_short_melds(self, meant: Meld) -> Iterator[tuple[int, tuple[Meld, Meld]]]:
        """Each variable with the cards that it takes, and their meanings."""
        joker, copies = self.rules.joker, self.supply.copies
        for meld, most in self.supply.short_melds(meant):
            if self._limit is None:
                yield self.takes(meld, most), (meld, meld)
                continue
            for count in self._jokers():
                for wild in combinations(range(len(meld)), count):
                    if all(copies[card] or at in wild for at, card in enumerate(meld)):
                        cards = tuple([joker if at in wild else c for at, c in enumerate(meld)])
                        variable = self.takes(cards, most)
                        for card, times in Counter(meld[at] for at in wild).items():
                            self.standing[card][variable] = times
                        yield variable, (cards, meld)

    def _allow_counted_sets(self) -> Iterator[tuple[int, Sets]]:
        """Each with its rank."""
        rules, supply = self.rules, self.supply
        for rank in range(1, rules.ranks + 1) if rules.min_meld <= rules.suits else ():
            cards = of_rank(rank, rules)
            most = (sum(supply.copies[card] for card in cards) + supply.jokers) // rules.min_meld
            if not most:
                continue
            own = range(supply.jokers + 1) if self._meanings and not self._limit else _NONE
            yield rank, self._counted_sets(cards, most, own)
            count = min(most, supply.jokers) if self._limit else 0
            wild = [self._counted_sets(cards, 1, self._jokers()[1:]) for _ in range(count)]
            for first, second in pairwise(wild):  # they are alike, so one order is enough
                self.program.require({first.number: 1, second.number: -1}, low=0)
            yield from ((rank, sets) for sets in wild)

    def _counted_sets(self, cards: Meld, most: int, own: range) -> Sets:
        """Up to `most` new sets. With no `own` jokers, those of the pool need no meaning here."""
        rules, copies = self.rules, self.supply.copies
        if rules.distinct_suits or own[-1]:
            members = self.members(cards, most * rules.suits)
        else:
            limits = {card: copies[card] for card in cards}
            limits[rules.joker] = 0 if self._limit else self.supply.jokers
            members = {card: self.takes([card], count) for card, count in limits.items() if count}
        sizes = range(rules.min_meld, rules.suits + 1)
        sets = self.sets((), self.program.count(most), members, sizes, own)
        for card, wild in sets.jokers_for.items():
            self.program.require({members[card]: 1, wild: -1, sets.number: -copies[card]}, high=0)
        return sets

    def _allow_changing(self, meld: Meld, fate: Fate) -> OldMeld:
        """An old meld is left, or broken, or extended in one way."""
        broken = self.takes((), 1, frees=meld) if fate == "open" else None
        joker, shapes = self.rules.joker, list[Shapes]()
        jokers = (joker,) * meld.count(joker)
        spelled = bool(jokers) and self._meanings
        if jokers:
            runs = runs_with_jokers_anywhere(meld, self.supply, fate == "alone", not spelled)
            shapes.append(self.runs(runs, self._jokers(loose=len(jokers)), frees=jokers))
        elif not is_set(meld):
            shapes.append(self.runs(extensions(meld, self.supply), self._jokers()))
        if spelled:
            base = without(meld, jokers)
            shapes += self._allow_sets(base, base, len(jokers), frees=jokers)
        else:
            shapes += self._allow_sets(meld, without(meld, jokers), gain=1)
        ways = {variable: 1 for each in shapes for variable in each.chosen}
        if broken is not None and (ways or spelled):
            ways[broken] = 1
        if spelled:
            self.program.require(ways, 1, 1)
        else:
            self.program.at_most_one([*ways])
        return OldMeld(meld, fate, broken, shapes)

    def _allow_sets(
        self,
        base: Meld,
        known: Meld,
        loose: int = 0,
        gain: int = 0,
        takes: Meld = (),
        frees: Meld = (),
    ) -> Iterator[Sets]:
        """The sets that hold `base` and `loose` more jokers. `known` are its cards' meanings."""
        rules = self.rules
        gains = range(max(loose, gain), rules.suits - len(base) + 1)
        if not gains or len(ranks := {card.rank for card in known}) > 1:
            return
        if rules.distinct_suits and len(set(known)) < len(known):
            return
        jokers = self._jokers(base.count(rules.joker), loose)
        for rank in ranks or range(1, rules.ranks + 1):
            cards = without(of_rank(rank, rules), known if rules.distinct_suits else ())
            members = self.members(cards, gains[-1], loose)
            if gains[-1] == gain == 1 and jokers == _NONE:  # the one card that fills it says it all
                yield from (Sets(base, one, {card: one}, {}) for card, one in members.items())
            elif members or not gains[0]:
                yield self.sets(base, self.takes(takes, 1, frees), members, gains, jokers)

    def lay_locked(self, way: Way, old: int | None) -> tuple[Sum, Sum]:
        """A meld that is laid again as it was, and may grow; its cards come from the supply.

        Gives whether it is laid, and whether that keeps the old meld, freed jokers and all.
        """
        laid: Sum = {}
        keeps: Sum = {}
        for loose in {0, way.freed} if old is not None else {0}:
            every: list[Shapes] = []
            if is_set(way.stands_for):
                every += self._allow_sets(way.cards, way.stands_for, loose, takes=way.cards)
            else:
                jokers = self._jokers(len(way.bound), loose)
                every.append(self.runs(runs_around(way, self.supply, loose), jokers, way.cards))
            for shapes in every:
                whole = old is not None and loose == way.freed
                self._locked.append(_Locked(way.cards, shapes, old if whole else None))
                laid |= dict.fromkeys(shapes.chosen, 1)
                keeps |= dict.fromkeys(shapes.chosen if whole else (), 1)
        return laid, keeps

    def totals(self) -> Iterator[Sum]:
        sets = [(rank, counted.number) for rank, counted in self._new_sets]
        sets += [(meld[0].rank, one) for one, (_, meld) in self._new.items() if is_set(meld)]
        yield from sets_then_melds(sets, self.old)

    def points(self) -> tuple[int, Sum]:
        """What the melds are worth in an opening: the old ones as they are, and the change."""
        change = {variable: _points(meanings) for variable, (_, meanings) in self._new.items()}
        for rank, sets in self._new_sets:
            change |= dict.fromkeys(sets.members.values(), rank)
        standing = 0
        for old in self.old:
            worth = meld_points(old.cards, self.rules)
            standing += worth
            if old.broken is not None:
                change[old.broken] = -worth
            for shapes in old.shapes:
                if isinstance(shapes, Sets):
                    rank = next(iter(shapes.members)).rank
                    change |= dict.fromkeys(shapes.members.values(), rank)
                    gained = rank * len(shapes.base) - worth
                    change[shapes.number] = change.get(shapes.number, 0) + gained
                else:
                    options = shapes.options.items()
                    change |= {one: _points(run.meanings) - worth for one, run in options}
        return standing, change

    def new_runs(self) -> Sum:
        return {v: 1 for v, (_, meanings) in self._new.items() if not is_set(meanings)}

    def read(self, values: list[int], cards: Iterable[Card]) -> list[Laid]:
        """The melds of a solution, made of these cards. Jokers fill in for the rest."""
        kept = [
            (index, old)
            for index, old in enumerate(self.old)
            if old.broken is None or not values[old.broken]
        ]
        locked = [each for each in self._locked if any(values[v] for v in each.shapes.chosen)]
        melded = cards_in([old.cards for _, old in kept] + [each.cards for each in locked])
        joker, spare = self.rules.joker, list(without(cards, melded))

        def take(card: Card) -> Card:
            return spare.pop(spare.index(card)) if card in spare else joker

        laid = []
        for index, old in kept:
            grown = [meld for shapes in old.shapes for meld in shapes.read(values, take, joker)]
            laid.append(Laid(grown[0] if grown else old.cards, index))
        for each in locked:
            laid += [Laid(meld, each.old) for meld in each.shapes.read(values, take, joker)]
        for variable in filter(values.__getitem__, self._new):
            meld, meanings = self._new[variable]
            for _ in range(values[variable]):
                order = in_order if is_set(meanings) else tuple
                laid.append(Laid(order(map(take, meld)), None))
        for _, sets in self._new_sets:
            laid += [Laid(meld, None) for meld in sets.read(values, take, joker)]
        return laid


def sets_then_melds(new_sets: list[tuple[int, int]], old_melds: list[OldMeld]) -> Iterator[Sum]:
    """What a long search should settle first: the sets of each rank, then the melds kept.

    Each new set is a rank and a variable. Once the sets are counted, each suit's runs are nearly
    a flow, and the LP is close.
    """
    sets: defaultdict[int, Sum] = defaultdict(dict)
    for rank, variable in new_sets:
        sets[rank][variable] = 1
    for old in old_melds:
        ranks = {card.rank for card in old.cards if not card.is_joker}
        if old.broken is not None and len(ranks) == 1:
            sets[ranks.pop()][old.broken] = -1
    yield from (sets[rank] for rank in sorted(sets))
    yield from ({old.broken: -1} for old in old_melds if old.broken is not None)


def with_spare_jokers(laid: list[Laid], spare: Iterable[Card], rules: Rules) -> list[Laid] | None:
    """Each goes to an end of the first meld with room. None if none has, or if one has too many."""
    for joker in spare:
        ends = (
            (at, m)
            for at, (cards, _) in enumerate(laid)
            for m in ((*cards, joker), (joker, *cards))
        )
        fitting = ((at, m) for at, m in ends if (read := read_meld(m, rules)) and read.cards == m)
        if (found := next(fitting, None)) is None:
            return None
        at, meld = found
        laid[at] = Laid(meld, laid[at].old)
    is_crowded = rules.jokers_per_meld and any(has_too_many_jokers(m, rules) for m, _ in laid)
    return None if is_crowded else laid


def _points(meld: Meld) -> int:
    return sum(card.rank for card in meld)
