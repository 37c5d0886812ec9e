"""A smaller model than `Layout`, for jokers that may go anywhere.

Melds only have to cover the numbered cards, and have no more places than there are cards and
jokers. So jokers need no variables, and a shape is left out if another of its size covers more.
Spare jokers are placed afterwards. The best covering is a bound, and is a best play if they fit.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, filterfalse

from analyzer.model.cards import Card, Meld, cards_in, in_order, without
from analyzer.model.melds import is_set
from analyzer.model.rules import Rules
from analyzer.model.runs import run_starts
from analyzer.solver.keeping import Whole, neighbours
from analyzer.solver.layout import Laid, OldMeld, sets_then_melds, with_spare_jokers
from analyzer.solver.program import UNBOUNDED, Program, Sum
from analyzer.solver.task import Fate

_Larger = tuple[Meld, Whole, Meld]  # with the cards that it gains on the left and on the right


class Covering:
    """As in `Layout`, all variables at zero is the table as it stands."""

    def __init__(self, rules: Rules, cards: Meld, old_melds: Sequence[tuple[Meld, Fate]]) -> None:
        """The `cards` are those that melds can be made of, so none of a meld that is left alone."""
        self.program, self.rules = Program(), rules
        self.used: defaultdict[Card, list[int]] = defaultdict(list)  # the variables that take it
        self._freed: defaultdict[Card, list[int]] = defaultdict(list)
        self._places: list[int] = []  # that each variable adds
        self._ahead, self._behind, self._ranks = neighbours(rules)
        self._copies: dict[Card, int] = {}
        for card in in_order(cards):
            self._copies[card] = self._copies.get(card, 0) + 1
        self._jokers = self._copies.pop(rules.joker, 0)
        # CP-SAT settles its variables in order, and is quickest with the broken melds first.
        self.old = [
            OldMeld(meld, fate, self._takes(meld, -1) if fate == "open" else None)
            for meld, fate in old_melds
        ]
        self._grown: dict[int, _Larger] = {}
        self._new: dict[int, Meld] = {}
        self._needless: set[Meld] = set()  # new melds that could only be an old one, laid again

    def _takes(self, cards: Meld, sign: int = 1) -> int:
        variable, takers = self.program.count(1), self.used if sign > 0 else self._freed
        for card in cards:
            takers[card].append(variable)
        self._places.append(sign * len(cards))
        return variable

    def allow_growing(self, wholes: list[Whole]) -> None:
        """The old meld of these wholes is left, or broken, or made larger in one way."""
        old = self.old[wholes[0].old]
        ways = [] if old.broken is None else [old.broken]
        every = self._larger(wholes[0]) if len(wholes) == 1 else self._shortest(wholes)
        if ways and self._cannot_lie_twice(old.cards):
            melds = [left + old.cards + right for left, _, right in every]
            self._needless.update(map(in_order, melds) if is_set(old.cards) else melds)
        for larger in every:
            left, whole, right = larger
            gained = left + whole.extra + right
            if gained and gained.count(self.rules.joker) <= self._jokers:
                ways.append(variable := self._takes(gained))
                self._grown[variable] = larger
        self.program.at_most_one(ways)

    def _cannot_lie_twice(self, meld: Meld) -> bool:
        """Whether it has no joker, and more single cards than the jokers could stand in for."""
        singles = [*map(self._copies.get, meld)].count(1)
        return singles > self._jokers and self.rules.joker not in meld

    def _shortest(self, wholes: list[Whole]) -> Iterable[_Larger]:
        """Of the larger melds that cover the same cards, one that takes the fewest jokers."""
        joker, found = self.rules.joker, dict[Meld, tuple[int, _Larger]]()
        for whole in wholes:
            for left, _, right in self._larger(whole):
                gained = left + whole.extra + right
                covered = tuple([card for card in gained if card is not joker])
                if covered and (covered not in found or len(gained) < found[covered][0]):
                    found[covered] = len(gained), (left, whole, right)
        return [larger for _, larger in found.values()]

    def _larger(self, whole: Whole) -> list[_Larger]:
        """The whole itself, and with too few cards at each end to make a run of their own."""
        rules, meant = self.rules, whole.meanings
        first, length, reach = meant[0], len(meant), rules.min_meld - 1
        found: list[_Larger] = [((), whole, ())]
        if is_set(meant):
            mates = self._mates(first.rank, meant) if length < rules.suits else ()
            for size in range(1, min(rules.suits - length, len(mates)) + 1):
                found += [((), whole, some) for some in dict.fromkeys(combinations(mates, size))]
            return found
        rights = self._stretches(self._ahead[first][length : length + reach])
        for right in rights:
            found.append(((), whole, right))
        for left in self._stretches(self._behind[first][:reach]):
            for right in ((), *rights):
                if length + len(left) + len(right) <= rules.ranks or rules.ace == "wrap":
                    found.append((left[::-1], whole, right))
        return found

    def _stretches(self, line: Meld) -> list[Meld]:
        """Each start of a line that ends in a card at hand, with jokers for the missing ones."""
        found: list[Meld] = []
        stretch: Meld = ()
        spare, copies = self._jokers, self._copies
        for card in line:
            if card in copies:
                found.append(stretch := (*stretch, card))
            elif spare:
                stretch, spare = (*stretch, self.rules.joker), spare - 1
            else:
                break
        return found

    def _mates(self, rank: int, beside: Meld = ()) -> list[Card]:
        """The cards that could join a set."""
        copies, cards = self._copies, self._ranks[rank - 1]
        if self.rules.distinct_suits:
            return [card for card in cards if card in copies and card not in beside]
        return [card for card in cards for _ in range(copies.get(card, 0))]

    def allow_new_melds(self) -> None:
        """This comes after all `allow_growing`."""
        joker, most = self.rules.joker, max(self._copies.values(), default=1)
        short = {card: int(copies == 1) for card, copies in self._copies.items()} | {joker: 2}
        melds, limits, used = self._new_runs() + self._new_sets(), self.program.limits, self.used
        self._new = dict(enumerate(filterfalse(self._needless.__contains__, melds), len(limits)))
        self._places += map(len, self._new.values())
        for variable, meld in self._new.items():
            lacking = 0  # the jokers that two of it would take
            for card in meld:
                used[card].append(variable)
                lacking += short[card]
            # Most can be formed only once, and CP-SAT is quicker with a yes or no.
            limits.append(1 if lacking > self._jokers else most)

    def _new_runs(self) -> list[Meld]:
        """Those too short to be split. A joker ends one only where no card could be had instead."""
        least, joker, copies = self.rules.min_meld, self.rules.joker, self._copies
        runs = []
        for first in copies if run_starts(least, self.rules) else ():
            line = self._ahead[first]
            stretches = self._stretches(line[: 2 * least - 1])
            while len(stretches[-1]) > least:
                runs.append(stretches.pop())
            shortest = stretches[-1]
            if not (lacking := least - len(shortest)):
                runs.append(shortest)
            elif lacking <= self._jokers - shortest.count(joker) and copies.keys().isdisjoint(
                self._behind[first][:lacking]
            ):
                before = max(least - len(line), 0)
                runs.append((joker,) * before + shortest + (joker,) * (lacking - before))
        return runs

    def _new_sets(self) -> list[Meld]:
        least, suits, sets = self.rules.min_meld, self.rules.suits, list[Meld]()
        for rank in sorted({card.rank for card in self._copies}) if least <= suits else ():
            mates = self._mates(rank)
            if (lacking := least - len(mates)) <= 0:
                for size in range(least, min(len(mates), suits) + 1):
                    sets += dict.fromkeys(combinations(mates, size))
            elif lacking <= self._jokers:
                sets.append((*mates, *[self.rules.joker] * lacking))
        return sets

    def cover(self, loose: Meld, played: Mapping[Card, int]) -> None:
        """Require a place for the cards outside the old melds, and for those that are played."""
        rows, spare = self.program.rows, UNBOUNDED if self._jokers else 0
        counts = {variable for variable, most in enumerate(self.program.limits) if most > 1}
        for card, variable in played.items():
            self._freed[card].append(variable)
        for card in self._copies | self.used:
            if card is not self.rules.joker:
                takers, freers, copies = self.used[card], self._freed[card], loose.count(card)
                variables = takers + freers
                if len(freers) + copies == 1 and counts.isdisjoint(variables):
                    # CP-SAT takes in a choice more quickly than a sum.
                    ways = [*takers, ~freers[0]] if freers else takers
                    self.program.choices.append(("bool_or" if spare else "exactly_one", ways))
                else:
                    factors = [1] * len(takers) + [-1] * len(freers)
                    rows.append((variables, factors, [copies, copies + spare]))
        if self._jokers:
            variables = [*range(len(self._places)), *played.values()]
            rows.append((variables, self._places + [-1] * len(played), [-spare, len(loose)]))

    def totals(self) -> Iterator[Sum]:
        joker, sets = self.rules.joker, list[tuple[int, int]]()
        for variable, meld in self._new.items():
            if len(ranks := {card.rank for card in meld if card is not joker}) == 1:
                sets.append((ranks.pop(), variable))
        yield from sets_then_melds(sets, self.old)

    def read(self, values: list[int], cards: Iterable[Card]) -> list[Laid] | None:
        """The melds of a solution, made of these cards. None if its jokers do not fit."""
        joker = self.rules.joker
        kept = {
            at: old.cards
            for at, old in enumerate(self.old)
            if old.fate != "broken" and (old.broken is None or not values[old.broken])
        }
        spare = list(without(cards, cards_in(kept.values())))

        def take(card: Card) -> Card:
            return spare.pop(spare.index(card if card in spare else joker))

        grown, new = [], []
        for variable in filter(values.__getitem__, self._grown):
            left, whole, right = self._grown[variable]
            middle = list(whole.cards)
            for card in whole.extra:
                middle[middle.index(card)] = take(card)
            grown.append(Laid(_sorted([*map(take, left), *middle, *map(take, right)]), whole.old))
            del kept[whole.old]
        for variable in filter(values.__getitem__, self._new):
            for _ in range(values[variable]):
                new.append(Laid(_sorted([*map(take, self._new[variable])]), None))
        laid = [*new, *grown, *map(Laid, kept.values(), kept)]
        return with_spare_jokers(laid, spare, self.rules)


def _sorted(meld: list[Card]) -> Meld:
    """A set by suit. A run is in order already."""
    suits = {card.suit for card in meld if not card.is_joker}
    return in_order(meld) if len(suits) > 1 else tuple(meld)
