"""Which old melds can stay whole when some cards are played, as far as the sweep can tell.

A "no" is always right. A "yes" may be too hopeful, and CP-SAT then finds no layout.
A choice of melds is a bit mask over their places.
"""

from collections import deque
from collections.abc import Callable

from analyzer.model.cards import JOKER_CODE
from analyzer.solver.pieces import Option, Pieces, Use
from analyzer.solver.sweep.marks import ONE, holds, taking

Fits = Callable[[bytes], bool]  # whether a heap can be laid out


class Keeping:
    """The search for the fewest melds to break, with these cards played."""

    def __init__(self, pieces: Pieces, played: bytes, fits: Fits) -> None:
        self.pieces, self.played, self._fits = pieces, played, fits
        self.all = (1 << len(pieces.task.old_melds)) - 1
        self._wild = sum(pieces.wild)
        self._conflicts: list[int] = []  # melds that cannot all stay
        self._enough = deque([self.all], 12)  # the latest choices to break that let the rest stay

    def break_at_most(self, count: int, staying: int, broken: int = 0) -> int | None:
        """Up to `count` more melds to break, none of them `staying`, so that the rest can stay."""
        conflicts = [each & ~staying for each in self._conflicts if not each & broken]
        if not conflicts:
            kept = self.all & ~broken
            if self.can_keep(kept):
                return broken
            if not count:
                return None
            conflict = _fewest(self._in_order(kept), lambda some: not self.can_keep(some))
            self._conflicts.append(conflict)
            conflicts = [conflict & ~staying]
        conflicts.sort(key=int.bit_count)
        if _disjoint(conflicts) > count:
            return None
        for bit in _bits(conflicts[0]):
            if (found := self.break_at_most(count - 1, staying, broken | bit)) is not None:
                return found
            staying |= bit
        return None

    def can_keep(self, kept: int) -> bool:
        for broken in self._enough:
            if not kept & broken:
                return True
        wild = kept & self._wild
        if self._can_lay(kept, 0, "as it lies", self._fits) or (
            wild and self.can_keep(kept & ~wild) and self._can_lay(kept, 0, "kept", self._fits)
        ):
            self._enough.appendleft(~kept)
            return True
        return False

    def plainest_use(self, broken: int, surely_fits: Fits) -> Use:
        """Whether the kept melds' jokers can stay where they lie, which leaves far fewer ways."""
        kept = self.all & ~broken
        stay = kept & self._wild and self._can_lay(kept, 0, "as it lies", surely_fits)
        return "as it lies" if stay else "kept"

    def growing(self, broken: int, use: Use, surely_fits: Fits) -> int:
        """Enough of the kept melds to take the cards that make no melds of their own."""
        kept = self.all & ~broken

        def suffice(some: int) -> bool:
            return self._can_lay(some, kept & ~some, use, surely_fits)

        return 0 if not kept or suffice(0) else _fewest(self._in_order(kept), suffice)

    def joker_meanings(self, broken: int, growing: int, use: Use, fits: Fits) -> bytes | None:
        """Cards that the jokers outside the kept melds can stand for. `fits` must be sure."""
        gone = self.all & ~broken & ~growing
        plain = self.played + self.pieces.plain_heap(growing, gone)
        heaps = ((plain + each.gives, each.binds) for each in self._endings(growing, gone, use))
        heap, meanings = next((each for each in heaps if fits(each[0])), (None, b""))
        if heap is None:
            return None
        joker = ONE[JOKER_CODE]
        for _ in range(heap.count(joker) - 2 * heap.count(taking(joker))):
            heap += taking(joker)
            for card in self.pieces.likely_meanings(self.played, broken):
                if fits(heap + card):
                    heap, meanings = heap + card, meanings + card
                    break
            else:
                return None
        return meanings

    def _can_lay(self, kept: int, gone: int, use: Use, fits: Fits) -> bool:
        """With some melds kept, some out of the way, and the rest broken."""
        heap = self.played + self.pieces.plain_heap(kept, gone)
        if not self._wild & ~gone:
            return fits(heap)
        for ending in self._endings(kept, gone, use):  # noqa: SIM110 (a generator is slower)
            if fits(heap + ending.gives):
                return True
        return False

    def _endings(self, kept: int, gone: int, use: Use) -> list[Option]:
        """Those for which there are the cards to replace bound jokers."""
        endings = self.pieces.endings(kept & self._wild, gone & self._wild, use)
        if not self.pieces.task.bound:
            return endings
        at_hand = self.pieces.spare + self.played
        return [each for each in endings if not each.needs or holds(at_hand, each.needs)]

    def _in_order(self, melds: int) -> list[int]:
        """Those with jokers last, since questions about them cost more."""
        return [*_bits(melds & ~self._wild), *_bits(melds & self._wild)]


def _fewest(bits: list[int], suffice: Callable[[int], bool]) -> int:
    """Some of these that suffice with none to spare, early ones first; found by halving.

    All of them are taken to suffice, and none not to.
    """

    def needed(given: int, bits: list[int], unchecked: bool) -> int:
        if unchecked and suffice(given):
            return 0
        if len(bits) == 1:
            return bits[0]
        first, second = bits[: len(bits) // 2], bits[len(bits) // 2 :]
        late = needed(given | sum(first), second, True)
        return late | needed(given | late, first, bool(late))

    return needed(0, bits, False)


def _bits(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def _disjoint(conflicts: list[int]) -> int:
    """Conflicts that share no meld each cost one."""
    count = taken = 0
    for conflict in conflicts:
        if not conflict & taken:
            count, taken = count + 1, taken | conflict
    return count
