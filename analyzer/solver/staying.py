"""A layout that counts the table's cards that stay where they lie.

Each entry of the old table may turn into one meld of the new one, and the cards that the two share
stay. All other melds are laid as usual.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from analyzer.model.cards import Card, Meld, Table, cards_in, in_order, without
from analyzer.model.melds import arrange
from analyzer.model.runs import run_from, run_starts
from analyzer.solver.candidates import Supply, of_rank
from analyzer.solver.layout import Laid, Layout
from analyzer.solver.program import Program, Sum


class _Spot(NamedTuple):
    """The meld that one old entry turns into."""

    runs: dict[int, Meld]  # at most one of these and of the sets is chosen
    real: dict[Card, int]  # its cards
    wild: dict[Card, int]  # what its jokers stand for
    stays: Sum  # how many of the entry's cards it has
    chosen: Sum


class StayingLayout(Layout):
    def __init__(self, program: Program, supply: Supply, jokers: int) -> None:
        super().__init__(program, supply, jokers=jokers)
        self.spots: list[_Spot] = []

    def allow_staying(self, entries: Table) -> None:
        """This comes after `pool_jokers`, whose jokers must not take these melds' places."""
        for card, used in self.used.items() if self.supply.jokers else ():
            if not card.is_joker:
                self.program.require(dict(used), low=0)
        self.spots = [self._spot(entry) for entry in entries]

    def _spot(self, entry: Meld) -> _Spot:
        program, rules, joker = self.program, self.rules, self.rules.joker
        runs = {program.count(1): run for run in self._runs_over(entry)}
        needs: defaultdict[Card, Sum] = defaultdict(dict)
        for variable, run in runs.items():
            for card, copies in Counter(run).items():
                needs[card][variable] = copies
        chosen = dict.fromkeys(runs, 1)
        ranks = range(1, rules.ranks + 1) if joker in entry else sorted({c.rank for c in entry})
        for rank in ranks if rules.min_meld <= rules.suits else ():
            chosen[is_set := program.count(1)] = 1
            members = {}
            for card in of_rank(rank, rules):
                member = program.count(1 if rules.distinct_suits else rules.suits)
                needs[card][member] = members[member] = 1
                program.require({member: 1, is_set: -program.limits[member]}, high=0)
            program.require(members | {is_set: -rules.min_meld}, low=0)
            program.require(members | {is_set: -rules.suits}, high=0)
        program.require(chosen, high=1)
        real, wild, stays = {}, {}, {}
        for card, need in needs.items():
            real[card] = self.takes([card], self.supply.copies[card])
            if self.supply.jokers:
                wild[card] = self.takes([joker], self.supply.jokers)
                self.standing[card][wild[card]] = 1
            filled = {real[card]: -1} | ({wild[card]: -1} if wild else {})
            program.require(need | filled, 0, 0)
        jokers = dict.fromkeys(wild.values(), -1)
        if rules.jokers_per_meld and jokers:
            program.require(jokers, low=-rules.jokers_per_meld)
        for card, copies in Counter(entry).items():
            if card.is_joker or card in real:
                stays[stay := program.count(copies)] = 1
                program.require({stay: 1} | (jokers if card.is_joker else {real[card]: -1}), high=0)
        return _Spot(runs, real, wild, stays, chosen)

    def _runs_over(self, entry: Meld) -> Iterator[Meld]:
        """A run that goes on past the entry's cards for a whole meld is two runs."""
        rules, supply = self.rules, self.supply
        jokers, shortest = entry.count(rules.joker), rules.min_meld
        longest = rules.ranks * rules.copies + supply.jokers if rules.ace == "wrap" else rules.ranks
        for suit in range(rules.suits):
            own = {card for card in entry if card.suit == suit}
            for start in run_starts(shortest, rules) if own or jokers else ():
                for length in range(shortest, (longest if own else (jokers + 1) * shortest) + 1):
                    if start not in run_starts(length, rules):
                        break
                    run = run_from(suit, start, length, rules)
                    short = (max(n - supply.copies[c], 0) for c, n in Counter(run).items())
                    if sum(short) > supply.jokers:
                        break
                    places = [at for at, card in enumerate(run) if card in own]
                    if jokers or (places and max(places[0], length - 1 - places[-1]) < shortest):
                        yield run

    def read(self, values: list[int], cards: Iterable[Card]) -> list[Laid]:
        laid, joker = [], self.rules.joker
        for index, spot in enumerate(self.spots):
            real = [card for card, count in spot.real.items() for _ in range(values[count])]
            meld = (*in_order(real), *[joker] * sum(values[n] for n in spot.wild.values()))
            if run := next((run for chosen, run in spot.runs.items() if values[chosen]), None):
                meld = tuple(real.pop(real.index(c)) if c in real else joker for c in run)
            laid += [Laid(arrange(meld, self.rules), index)] if meld else []
        rest = without(cards, cards_in(meld.cards for meld in laid))
        return laid + super().read(values, rest)
