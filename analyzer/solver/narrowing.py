"""The fast path: the sweep finds the cards and melds of a best play, and CP-SAT lays them out.

The sweep answers for rules that are never stricter than the real ones. So its best play is a
bound, and a layout that CP-SAT finds for it is proved best. See docs/solver.md.
"""

from collections.abc import Iterable
from typing import NamedTuple

from analyzer.model.cards import cards_in
from analyzer.model.declaring import OPENINGS
from analyzer.model.jokers import bound_melds
from analyzer.solver.encoding import Model, models_for
from analyzer.solver.plan import encode_plan, plan_for
from analyzer.solver.sweep.compiling import Kernel
from analyzer.solver.sweep.engine import loaded_kernel
from analyzer.solver.sweep.marks import (
    BRIEF,
    HOPEFUL,
    NO_ANSWER,
    STILL_BRIEF,
    codes,
    game_of,
    minus,
)
from analyzer.solver.sweep.starts import Begun, Starts
from analyzer.solver.task import Task

LARGEST_HAND, MOST_IN_PLAY = 60, 170  # beyond these, CP-SAT alone is quicker


class Narrowed(NamedTuple):
    task: Task
    models: Iterable[Model]
    cards: int  # an answer with this many cards is a best answer to the whole task; 0: no play


def narrow(task: Task) -> Narrowed | None:
    """A smaller task to try first, if the sweep is loaded and can find one."""
    sweep, game = loaded_kernel(), game_of(task.rules)
    hand = len(task.must_play) + len(task.may_play)
    if sweep is None or not game or hand > LARGEST_HAND or hand + len(task.table) > MOST_IN_PLAY:
        return None
    game |= BRIEF  # effort is counted and not timed, so every machine takes the same path
    if not task.must_open:
        return _narrow_turn(task, sweep, game | HOPEFUL)
    if OPENINGS in task.rules.engines and not sweep(
        b"", codes(task.must_play + task.may_play), game, task.rules.opening_points, 1, 1
    ):
        return Narrowed(task, (), 0)
    return None


def _narrow_turn(task: Task, sweep: Kernel, game: int) -> Narrowed | None:
    hand = codes(task.may_play)
    most, starts = _count(task, hand, sweep, game)
    size = most + len(task.must_play)
    if most == NO_ANSWER:
        return None
    if most < 0 or not size:
        return Narrowed(task, (), 0)
    if task.repeatable or task.objective != "cards" or task.other_than or not _is_plain(task):
        return None
    if task.max_play and size > task.max_play:
        alone = task._replace(fates=dict.fromkeys(range(len(task.old_melds)), "alone"))
        return Narrowed(alone, models_for(alone), task.max_play)
    plan = plan_for(task, game | STILL_BRIEF, starts, hand, most)
    planned = plan and encode_plan(plan, task)
    return Narrowed(planned[0], [planned[1]], size) if planned else None


def _count(task: Task, hand: bytes, sweep: Kernel, game: int) -> tuple[int, Iterable[Begun]]:
    """How many of the cards that may be played can be, and the ways to start the turn."""
    table, fewest = codes(task.table + task.must_play), 0 if task.must_play else 1
    if not task.bound:
        return sweep(table, hand, game, 0, fewest, len(hand)), [Begun(table)]
    spare = task.spare + task.must_play
    starts = Starts(task.bound, spare + task.may_play, task.rules)
    heaps = minus(table, codes(cards_in(task.bound))), codes(spare), hand
    return starts.most(sweep, game, *heaps, fewest, len(hand)), starts.heaps(*heaps)


def _is_plain(task: Task) -> bool:
    """Whether the old melds are the table itself."""
    melds, rules = task.old_melds, task.rules
    is_table = not task.lesser_melds and tuple(cards_in(melds)) == task.table
    return is_table and task.bound == bound_melds(melds, rules)
