"""The fast path: the sweep finds the cards and melds of a best play, and CP-SAT lays them out.

The sweep answers for rules that are never stricter than the real ones. So its best play is a
bound, and a layout that CP-SAT finds for it is proved best. See docs/solver.md.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from analyzer.model.cards import cards_in
from analyzer.model.declaring import OPENINGS
from analyzer.model.jokers import bound_melds
from analyzer.model.melds import is_set
from analyzer.solver.keeping import Keeping
from analyzer.solver.pieces import Pieces, TooHardError
from analyzer.solver.sweep.engine import Kernel, loaded_kernel
from analyzer.solver.sweep.marks import (
    BRIEF,
    HOPEFUL,
    NO_ANSWER,
    STILL_BRIEF,
    cards_of,
    codes,
    game_of,
    minus,
)
from analyzer.solver.sweep.starts import Starts
from analyzer.solver.task import Fate, Task

LARGEST_HAND, MOST_IN_PLAY = 60, 170  # beyond these, CP-SAT alone is quicker
MOST_PLAYS = 24  # of the most cards
# There a question costs the sweep more, while CP-SAT's model stays small.
_MOST_BROKEN_WITH_HIGH_ACES = 2


class Narrowed(NamedTuple):
    task: Task | None  # None: no card can be played
    cards: int = 0  # an answer to the task with this many cards is a best answer to the whole


def narrow(task: Task) -> Iterator[Narrowed]:
    """Smaller tasks to try in turn, if the sweep is loaded and can find any."""
    sweep, game = loaded_kernel(), game_of(task.rules)
    hand = len(task.must_play) + len(task.may_play)
    if sweep is None or not game or hand > LARGEST_HAND or hand + len(task.table) > MOST_IN_PLAY:
        return
    game |= BRIEF  # effort is counted and not timed, so every machine takes the same path
    if not task.must_open:
        with suppress(TooHardError):
            yield from _Narrowing(task, sweep, game | HOPEFUL).tasks()
    elif OPENINGS in task.rules.engines and not sweep(
        b"", codes(task.must_play + task.may_play), game, task.rules.opening_points, 1, 1
    ):
        yield Narrowed(None)


class _Narrowing:
    def __init__(self, task: Task, sweep: Kernel, game: int) -> None:
        self.task, self.sweep, self.game = task, sweep, game
        self.table, self.due = codes(task.table), codes(task.must_play)
        self.starts = None
        if task.bound:
            at_hand = task.spare + task.must_play + task.may_play
            self.starts, self.spare = Starts(task.bound, at_hand, task.rules), codes(task.spare)
            self.table = minus(self.table, codes(cards_in(task.bound)))

    def tasks(self) -> Iterator[Narrowed]:
        task, hand = self.task, codes(self.task.may_play)
        most = self.most(self.due, hand, 0 if self.due else 1, len(hand))
        size = most + len(self.due)
        self.game |= STILL_BRIEF
        if most < 0 or not size:
            yield Narrowed(None)
        elif task.repeatable or task.objective != "cards" or task.other_than:
            return
        elif task.max_play and size > task.max_play and self._is_plain():
            alone: dict[int, Fate] = dict.fromkeys(range(len(task.old_melds)), "alone")
            yield Narrowed(task._replace(fates=alone), task.max_play)
        elif self._is_plain():
            plays = list(islice(self.plays(self.due, hand, most), MOST_PLAYS + 1))
            if len(plays) <= MOST_PLAYS:
                yield from (Narrowed(each, size) for each in self._tasks_for(plays))

    def _tasks_for(self, plays: list[bytes]) -> Iterator[Task]:
        """For all the plays of the most cards; the narrowest task first."""
        task, rules = self.task, self.task.rules
        if len(plays) > 1:
            plays.sort(key=lambda play: -rules.hand_value(cards_of(play, rules)))
        with suppress(TooHardError):
            search, broken = self.tidiest(plays)
            played = cards_of(search.played, rules)
            use = search.plainest_use(broken, self.surely_fits)
            growing = search.growing(broken, use, self.surely_fits)
            melds = range(len(task.old_melds))
            fates = {at: _fate(1 << at, broken, growing) for at in melds}
            # A joker in a meld that does not change breaks no rule.
            changing = [task.old_melds[at] for at in melds if fates[at] != "unchanged"]
            meanings = search.joker_meanings(broken, growing, use, self.surely_fits)
            yield task._replace(
                must_play=played,
                may_play=(),
                fates=fates,
                bound=bound_melds(changing, rules),
                joker_meanings=None if meanings is None else cards_of(meanings, rules),
            )
            fates = {at: _fate(1 << at, broken, ~broken) for at in melds}
            yield task._replace(must_play=played, may_play=(), fates=fates)
        if len(plays) == 1:
            yield task._replace(must_play=cards_of(plays[0], rules), may_play=())
        else:
            useful = set(b"".join(plays))
            yield task._replace(may_play=tuple([c for c in task.may_play if c.code in useful]))

    def _is_plain(self) -> bool:
        """Whether the old melds are the table itself, and none is a run that could be turned."""
        task, rules = self.task, self.task.rules
        if task.lesser_melds or tuple(cards_in(task.old_melds)) != task.table:
            return False
        if task.bound != bound_melds(task.old_melds, rules):
            return False
        return rules.ace == "low" or all(
            len(meld) % rules.ranks or is_set(meld) for meld in task.old_melds
        )

    def most(self, played: bytes, hand: bytes, fewest: int, enough: int) -> int:
        if self.starts is None:
            most = self.sweep(self.table + played, hand, self.game, 0, fewest, enough)
        else:
            table, spare = self.table + played, self.spare + played
            most = self.starts.most(self.sweep, self.game, table, spare, hand, fewest, enough)
        if most == NO_ANSWER:
            raise TooHardError
        return most

    def fits(self, heap: bytes) -> bool:
        most = self.sweep(heap, b"", self.game, 0, 0, 0)
        if most == NO_ANSWER:
            raise TooHardError
        return most == 0

    def surely_fits(self, heap: bytes) -> bool:
        return self.sweep(heap, b"", self.game & ~(HOPEFUL | STILL_BRIEF), 0, 0, 0) == 0

    def plays(self, chosen: bytes, hand: bytes, wanted: int) -> Iterator[bytes]:
        """Every way to add `wanted` cards of a sorted hand, which is known to be the most."""
        while 0 < wanted < len(hand):
            card, others = hand[:1], hand.lstrip(hand[:1])
            if self.most(chosen + card, hand[1:], wanted - 1, wanted - 1) < wanted - 1:
                hand = others
                continue
            if len(others) >= wanted and self.most(chosen, others, wanted, wanted) == wanted:
                yield from self.plays(chosen, others, wanted)
            chosen, hand, wanted = chosen + card, hand[1:], wanted - 1
        yield chosen + hand[:wanted]

    def tidiest(self, plays: list[bytes]) -> tuple[Keeping, int]:
        """The first of the plays that breaks the fewest melds, and those melds."""
        pieces = Pieces(self.task, self.starts.ways if self.starts else [])
        searches = [Keeping(pieces, play, self.fits) for play in plays]
        staying = sum(1 << at for at in self.task.fates)
        deepest = len(self.task.old_melds)
        if self.task.rules.ace == "high_or_low":
            deepest = min(deepest, _MOST_BROKEN_WITH_HIGH_ACES)
        for most in range(deepest + 1):
            for search in searches:
                if (broken := search.break_at_most(most, staying)) is not None:
                    return search, broken
        raise TooHardError  # or the melds left alone cost some cards


def _fate(meld: int, broken: int, growing: int) -> Fate:
    return "broken" if meld & broken else "alone" if meld & growing else "unchanged"
