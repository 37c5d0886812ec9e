"""Counting where the rules bind table jokers: one sweep for each way to start the turn.

A joker that is not replaced counts as the card that it stands for, and a locked meld stays whole.
"""

from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from analyzer.model.cards import JOKER_CODE, Meld, Table
from analyzer.model.jokers import Way, is_locked, ways_to_start
from analyzer.model.melds import is_set
from analyzer.model.rules import Rules
from analyzer.solver.sweep.compiling import Kernel
from analyzer.solver.sweep.marks import (
    HOPEFUL,
    NO_ANSWER,
    ONE,
    codes,
    holds,
    is_long,
    minus,
    taking,
    whole,
)

MOST_STARTS = 256  # beyond it, as with melds of jokers alone, CP-SAT is quicker


class Start(NamedTuple):
    needs: bytes  # the cards that replace jokers
    heap: bytes  # what the bound melds add to the table's other cards, these included
    ways: tuple[Way, ...]  # one for each bound meld


class Begun(NamedTuple):
    """A turn after its jokers are replaced."""

    heap: bytes
    played: bytes = b""  # the cards of the hand that replaced them
    ways: tuple[Way, ...] = ()


def _start_of(way: Way, rules: Rules) -> Start:
    meld = whole(way.stands_for, rules) if is_locked(way.cards, rules) else codes(way.stands_for)
    return Start(codes(way.needs), meld + ONE[JOKER_CODE] * way.freed, (way,))


def _together(starts: tuple[Start, ...]) -> Start:
    needs, heaps, ways = zip(*starts, strict=True)
    return Start(b"".join(needs), b"".join(heaps), sum(ways, ()))


class Starts:
    """The ways to start a turn with these bound melds, and these cards to replace jokers with."""

    def __init__(self, bound: Table, at_hand: Meld, rules: Rules) -> None:
        options = [ways_to_start(meld, at_hand, rules) for meld in bound]
        self._starts: list[Start] = []
        if prod(map(len, options)) <= MOST_STARTS:
            # The most replacements first, since they leave the most freedom.
            each = [[_start_of(way, rules) for way in reversed(ways)] for ways in options]
            joined = map(_together, product(*each))
            self._starts = list({(s.needs, s.heap): s for s in joined}.values())
        # The sweep would let such a run take an ace at each end.
        self._unsure = rules.ace == "high_or_low" and any(
            is_locked(way.cards, rules) and not is_set(way.stands_for) and is_long(way.cards, rules)
            for ways in options
            for way in ways
        )

    @property
    def are_exact(self) -> bool:
        return bool(self._starts) and not self._unsure

    def most(
        self, sweep: Kernel, game: int, table: bytes, spare: bytes, hand: bytes, low: int, high: int
    ) -> int:
        """As the sweep answers, for the rest of the table, of which `spare` may replace jokers."""
        if not self._starts or (self._unsure and not game & HOPEFUL):
            return NO_ANSWER
        best = low - 1
        for heap, played, _ in self.heaps(table, spare, hand):
            count = len(played)
            fewest = max(best + 1 - count, 0)
            more = sweep(heap, minus(hand, played), game, 0, fewest, max(high - count, 0))
            if more == NO_ANSWER:
                return NO_ANSWER
            if more >= fewest and (best := count + more) >= high:
                return high
        return best

    def heaps(self, table: bytes, spare: bytes, hand: bytes) -> Iterator[Begun]:
        """One for each start that there are cards for."""
        for needs, heap, ways in self._starts:
            if not needs:
                yield Begun(table + heap, needs, ways)
            elif holds(hand, played := minus(needs, spare)):
                yield Begun(table + played + taking(needs) + heap, played, ways)
