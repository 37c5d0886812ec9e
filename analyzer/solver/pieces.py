"""What an old meld adds to the sweep's heap, if it is broken and if it is kept."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations, product
from math import prod
from typing import Literal, NamedTuple

from analyzer.model.cards import JOKER_CODE, MAX_RANKS, Meld
from analyzer.model.jokers import Way, is_locked, meanings
from analyzer.model.melds import is_set
from analyzer.solver.candidates import Supply, runs_with_jokers_anywhere
from analyzer.solver.sweep.marks import ONE, codes, holds, minus, taking, whole
from analyzer.solver.sweep.starts import start_of
from analyzer.solver.task import Task

# A meld with jokers is kept in any meld that holds its cards, but most often just as it lies.
Use = Literal["broken", "as it lies", "kept"]

MOST_OPTIONS = 400  # for all the melds with jokers together


class TooHardError(Exception):
    """CP-SAT on the whole table is quicker than going on."""


class Option(NamedTuple):
    """One thing that can become of a meld with jokers."""

    gives: bytes  # cards and marks for the heap
    takes: bytes = b""  # cards from the heap
    needs: bytes = b""  # to replace its jokers
    binds: bytes = b""  # the cards in `gives` that are bound jokers
    hosts: bytes = b""  # the cards in `takes` that must be bound jokers


class Pieces:
    """A meld is named by the bit of its place."""

    def __init__(self, task: Task, ways: list[list[Way]]) -> None:
        self.task, self.rules, joker = task, task.rules, task.rules.joker
        self._plain = [
            (1 << at, codes(meld), whole(meld, task.rules))
            for at, meld in enumerate(task.old_melds)
            if joker not in meld
        ]
        self.wild = {1 << at: meld for at, meld in enumerate(task.old_melds) if joker in meld}
        self.spare = codes(task.spare)
        self._ways = dict(zip(self.wild, ways, strict=False))
        self._bound = {card.code for each in ways for way in each for card in way.bound}
        self._options: dict[tuple[int, Use], list[Option]] = {}
        self._endings: dict[tuple[int, int, Use], list[Option]] = {}

    def plain_heap(self, kept: int, gone: int) -> bytes:
        """The melds without jokers: some kept, some out of the way, and the rest broken."""
        return b"".join(
            [marks if kept & bit else cards for bit, cards, marks in self._plain if not gone & bit]
        )

    def endings(self, kept: int, gone: int, use: Use) -> list[Option]:
        """What the melds with jokers may add to the heap together. It is all in `gives`."""
        if (found := self._endings.get((kept, gone, use))) is None:
            found = self._endings[kept, gone, use] = self._list_endings(kept, gone, use)
        return found

    def _list_endings(self, kept: int, gone: int, use: Use) -> list[Option]:
        bits = [bit for bit in self.wild if not bit & gone]
        each = [self._options_of(bit, use if kept & bit else "broken") for bit in bits]
        if prod(map(len, each)) > MOST_OPTIONS:
            raise TooHardError
        found = []
        for options in product(*each):
            gives = takes = needs = binds = hosts = b""
            for option in options:
                gives, takes = gives + option.gives, takes + option.takes
                needs, binds = needs + option.needs, binds + option.binds
                hosts += option.hosts
            if not hosts or holds(binds, hosts):
                found.append(Option(gives + taking(takes), b"", needs, binds))
        return list(dict.fromkeys(found))

    def _options_of(self, bit: int, use: Use) -> list[Option]:
        if (bit, use) not in self._options:
            self._options[bit, use] = list(dict.fromkeys(self._list_options(bit, use)))
        return self._options[bit, use]

    def likely_meanings(self, played: bytes, broken: int) -> Iterator[bytes]:
        """Every card, those with the most neighbours among the loose cards first."""
        melds = enumerate(self.task.old_melds)
        loose = {*played, *(card.code for at, meld in melds if broken >> at & 1 for card in meld)}
        loose.discard(JOKER_CODE)
        faces, ranks = codes(self.rules.faces), [code % MAX_RANKS for code in loose]
        scores = dict.fromkeys(faces, 0)
        for code in loose:
            for near, score in ((code - 1, 2), (code + 1, 2), (code - 2, 1), (code + 2, 1)):
                if near in scores:
                    scores[near] += score
        for rank in {rank for rank in ranks if ranks.count(rank) > 1}:
            for code in faces[rank :: self.rules.ranks]:
                if ranks.count(rank) - (code in loose) > 1:
                    scores[code] = max(scores[code], 3)
        return map(ONE.__getitem__, sorted(faces, key=scores.__getitem__)[::-1])

    def _list_options(self, bit: int, use: Use) -> Iterator[Option]:
        meld, rules = self.wild[bit], self.rules
        if use == "as it lies":
            yield from (Option(whole(reading, rules)) for reading in meanings(meld, rules))
            return
        shapes = list(self._shapes(meld)) if use == "kept" else [Option(b"")]
        if bit not in self._ways:
            yield from (Option(codes(meld) + shape.gives, shape.takes) for shape in shapes)
        for way in self._ways.get(bit, ()):
            needs, heap = start_of(way, rules)
            if is_locked(way.cards, rules):
                yield Option(heap, needs, needs)
                continue
            binds = codes(way.bound)
            for shape in shapes:
                yield Option(heap + shape.gives, needs + shape.takes, needs, binds, shape.hosts)

    def _shapes(self, meld: Meld) -> Iterator[Option]:
        """Each smallest meld that holds all of one with jokers."""
        naturals = codes(meld).replace(ONE[JOKER_CODE], b"")
        sets = [reading for reading in meanings(meld, self.rules) if is_set(reading)]
        found = [(reading, minus(codes(reading), naturals), b"") for reading in sets]
        if not sets or len(naturals) < 2:
            found += sorted(self._runs(meld), key=lambda run: len(run[2]))
        for shape, meant, extra in found:
            marks = whole(shape, self.rules)
            if not self._bound:
                yield Option(marks, naturals + ONE[JOKER_CODE] * len(meant) + extra)
                continue
            # A bound joker is in the heap as the card that it stands for.
            fillers = [[JOKER_CODE, *[code] * (code in self._bound)] for code in meant]
            for filled in map(bytes, product(*fillers)):
                hosts = filled.replace(ONE[JOKER_CODE], b"")
                yield Option(marks, naturals + filled + extra, hosts=hosts)

    @cached_property
    def _supply(self) -> Supply:
        return Supply(self.task.table + self.task.must_play + self.task.may_play, self.rules)

    def _runs(self, meld: Meld) -> Iterator[tuple[Meld, bytes, bytes]]:
        """Each with the jokers' meanings, and the other cards that it takes to reach them."""
        supply, jokers = self._supply, meld.count(self.rules.joker)
        for run in runs_with_jokers_anywhere(meld, supply, open_ends=jokers):
            places = [at for at, card in enumerate(run.laid) if card is None]
            ends = {0, len(run.laid) - 1}.intersection(places)
            for wild in filter(ends.issubset, combinations(places, jokers)):
                real = [run.meanings[at] for at in places if at not in wild]
                if all(map(supply.copies.get, real)):
                    yield run.meanings, codes([run.meanings[at] for at in wild]), codes(real)
