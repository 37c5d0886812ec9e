"""From a task to a tidy table: encode, run CP-SAT, read the solution."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from analyzer.language import say
from analyzer.model.cards import Card, Meld, Table, in_order
from analyzer.model.declaring import SOLVER
from analyzer.model.errors import SolverError
from analyzer.model.jokers import explain_play
from analyzer.model.opening import is_opening
from analyzer.solver.covering import Covering
from analyzer.solver.encoding import Model, models_for
from analyzer.solver.narrowing import narrow
from analyzer.solver.program import Clock, Status
from analyzer.solver.task import Task
from analyzer.solver.tidy import tidy
from analyzer.solver.variables import counted


class Found(NamedTuple):
    status: Status
    table: Table | None  # None: the task cannot be done, or time ran out first
    played: tuple[Card, ...] = ()


_IMPOSSIBLE = Found("optimal", None)


def search(task: Task, clock: Clock) -> Found:
    if SOLVER not in task.rules.engines:
        raise SolverError(say("the solver does not know one of these rules"))
    if narrowed := narrow(task):
        if not narrowed.cards:
            return _IMPOSSIBLE
        found = _by_cp_sat(narrowed.task, narrowed.models, clock)
        if found.played and (len(found.played) == narrowed.cards or found.status == "time_limit"):
            return found
    found = _by_cp_sat(task, models_for(task), clock)
    may_do_nothing = not (task.must_play or task.must_open or task.other_than)
    if found == _IMPOSSIBLE and may_do_nothing and task.objective != "fewest":
        raise SolverError(say("CP-SAT found no arrangement, although the table has one"))
    return found


def _by_cp_sat(task: Task, models: Iterable[Model], clock: Clock) -> Found:
    """The answer of the first model that has no solution, or has one that is legal."""
    for model in models:
        if not (model.played or task.must_play):  # no meld could hold a card of the hand
            return Found("optimal", task.old_melds)
        status, values = model.program.maximize(clock, model.table.totals())
        if values is None:
            return Found(status, None)
        played = in_order([*task.must_play, *counted(model.played, values)])
        if not played:
            return Found(status, task.old_melds)
        laid = model.table.read(values, task.table + played)
        allowed = partial(_frees_jokers_rightly, task, played) if task.bound else None
        is_unsure = isinstance(model.table, Covering)  # which knows no bound jokers
        if laid is None or (is_unsure and allowed and not allowed([meld for meld, _ in laid])):
            continue
        table = tidy(laid, task.old_melds + task.lesser_melds, task.rules, allowed)
        if _tidied_below_opening(task, table):
            table = tuple(meld.cards for meld in laid)
        return Found(status, table, played)
    return _IMPOSSIBLE


def _frees_jokers_rightly(task: Task, played: Meld, melds: list[Meld]) -> bool:
    return explain_play(task.bound, task.spare + played, melds, task.rules) is not None


def _tidied_below_opening(task: Task, table: Table) -> bool:
    """Joining melds can push a joker down to a lower rank."""
    rules = task.rules
    if not task.must_open or rules.manipulate_after_opening:
        return False
    return bool(table) and not is_opening(table, rules)
