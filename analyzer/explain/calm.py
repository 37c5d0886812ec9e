"""A way to make a deep rearrangement that leaves few melds broken at any moment.

The search may build several melds side by side, and may take either copy of a card. Each card
still moves only once, straight to its new meld. Cards are heaps of codes here.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import islice, product
from typing import NamedTuple

from analyzer.model.cards import JOKER_CODE, MAX_RANKS
from analyzer.model.melds import is_meld
from analyzer.model.rules import Rules
from analyzer.solver.sweep.marks import cards_of, minus

HAND, NEW_PILE = -1, -2
MOST_SOURCES = 2  # melds that one step takes from, unless it takes the same from each
_MOST_ALIKE = 4
_MOST_TRIED = 400  # tables in all
_MOST_WAYS = 8  # to finish one meld


class Fetch(NamedTuple):
    """One step: cards from some slots, or from the hand, go to the pile of a new meld."""

    goal: int
    home: int  # the old slot where that pile lies, or NEW_PILE
    taken: tuple[tuple[int, bytes], ...]


class _Table(NamedTuple):
    loose: tuple[bytes, ...]  # by old slot, and last the hand: the cards that have yet to move
    missing: tuple[bytes, ...]  # by new meld
    homes: tuple[int | None, ...]  # by new meld; None until it is begun


def are_alike(heaps: Sequence[bytes]) -> bool:
    """Whether they are one card each, all of a rank or all of a suit."""
    codes = b"".join(heaps)
    if len(codes) != len(heaps) or max(codes) >= JOKER_CODE or len(set(codes)) < len(codes):
        return False
    return any(len({divmod(code, MAX_RANKS)[part] for code in codes}) == 1 for part in (0, 1))


def calm_fetches(
    loose: Sequence[bytes],
    goals: Sequence[bytes],
    bases: Sequence[tuple[int | None, bytes]],
    rules: Rules,
    to_beat: int,
) -> list[Fetch] | None:
    """Steps with fewer than `to_beat` broken melds at once, if any are found.

    `loose` has the cards that must move, by slot and then from the hand. `bases` has, for each new
    meld, the slot where some of its cards lie already, and those cards.
    """
    missing = tuple(minus(goal, base) for goal, (_, base) in zip(goals, bases, strict=True))
    search = _Search(goals, rules)
    start, best = _Table(tuple(loose), missing, tuple(home for home, _ in bases)), None
    while to_beat > max(search.broken(start), 1) and (found := search.within(start, to_beat - 1)):
        to_beat, best = found
    return best


class _Search:
    def __init__(self, goals: Sequence[bytes], rules: Rules) -> None:
        self.goals, self.minus, self.tries = goals, cache(minus), _MOST_TRIED
        self.is_broken = cache(
            lambda heap: bool(heap) and not is_meld(cards_of(bytes(sorted(heap)), rules), rules)
        )

    def within(self, start: _Table, most: int) -> tuple[int, list[Fetch]] | None:
        """The first way found, with its worst moment. The nearest to the end is tried first."""
        queue = [((0, 0, 0), 0, start, list[Fetch]())]
        seen, count = {start}, 0
        while queue and self.tries:
            self.tries -= 1
            _, worst, table, fetches = heappop(queue)
            for fetch in self.fetches(table):
                after = self.after(table, fetch)
                if after in seen or (broken := self.broken(after)) > most:
                    continue
                if not (left := sum(map(len, after.missing))):
                    return worst, [*fetches, fetch]
                seen.add(after)
                count += 1
                distance = (
                    left + 2 * broken + 2 * sum(map(bool, after.missing)),
                    len(fetches),
                    count,
                )
                heappush(queue, (distance, max(worst, broken), after, [*fetches, fetch]))
        return None

    def broken(self, table: _Table) -> int:
        piles, count = list(table.loose[:-1]), 0
        for goal, missing, home in zip(self.goals, table.missing, table.homes, strict=True):
            if home == NEW_PILE:
                count += self.is_broken(self.minus(goal, missing))
            elif home is not None:
                piles[home] += self.minus(goal, missing)
        return count + sum(map(self.is_broken, piles))

    def after(self, table: _Table, fetch: Fetch) -> _Table:
        loose, missing, homes = list(table.loose), list(table.missing), list(table.homes)
        for source, cards in fetch.taken:
            loose[source] = self.minus(loose[source], cards)
            missing[fetch.goal] = self.minus(missing[fetch.goal], cards)
        homes[fetch.goal] = fetch.home
        return _Table(tuple(loose), tuple(missing), tuple(homes))

    def fetches(self, table: _Table) -> Iterator[Fetch]:
        for goal, missing in enumerate(table.missing):
            if not missing:
                continue
            sources = [*range(len(table.loose) - 1), HAND]
            holders = [[s for s in sources if code in table.loose[s]] for code in missing]
            for way in islice(product(*holders), _MOST_WAYS):
                taken = dict.fromkeys(way, b"")
                for code, source in zip(missing, way, strict=True):
                    taken[source] += bytes([code])
                if not any(self.minus(cards, table.loose[s]) for s, cards in taken.items()):
                    yield from self._steps_toward(goal, taken, table)

    def _steps_toward(self, goal: int, taken: dict[int, bytes], table: _Table) -> Iterator[Fetch]:
        """All that a new meld lacks at once, and what one or two places can give."""
        slots = [slot for slot in taken if slot != HAND]
        some = [[slot] for slot in taken] + [[a, b] for a in taken for b in taken if a < b]
        for sources in [list(taken), *some] if len(taken) > 1 else some:
            home = table.homes[goal]
            if home is None:  # what is left of a meld can stay where it lies
                rests = [s for s in slots if s in sources and s not in table.homes]
                rests = [s for s in rests if len(taken[s]) == len(table.loose[s])]
                home = max(rests, key=lambda slot: len(taken[slot]), default=NEW_PILE)
                if len(sources) == 1 < len(taken) and (home != NEW_PILE or sources == [HAND]):
                    continue
            heaps = [taken[slot] for slot in sources if slot not in (HAND, home)]
            if len(heaps) <= MOST_SOURCES or (len(heaps) <= _MOST_ALIKE and are_alike(heaps)):
                yield Fetch(goal, home, tuple((source, taken[source]) for source in sources))
