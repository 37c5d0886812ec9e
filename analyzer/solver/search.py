"""From a task to a tidy table: encode, run CP-SAT, read the solution."""

from typing import NamedTuple

from analyzer.language import say
from analyzer.model.cards import Card, Meld, Table, in_order
from analyzer.model.declaring import SOLVER
from analyzer.model.errors import SolverError
from analyzer.model.jokers import explain_play
from analyzer.model.melds import has_too_many_jokers
from analyzer.model.opening import is_opening
from analyzer.solver.encoding import encode
from analyzer.solver.narrowing import narrow
from analyzer.solver.program import Clock, Status
from analyzer.solver.task import Task
from analyzer.solver.tidy import tidy
from analyzer.solver.variables import counted


class Found(NamedTuple):
    status: Status
    table: Table | None  # None: the task cannot be done, or time ran out first
    played: tuple[Card, ...] = ()


def search(task: Task, clock: Clock) -> Found:
    if SOLVER not in task.rules.engines:
        raise SolverError(say("the solver does not know one of these rules"))
    for narrowed in narrow(task):
        if narrowed.task is None:
            return Found("optimal", None)
        found = _by_cp_sat(narrowed.task, clock, task.bound)
        if found.played and (len(found.played) == narrowed.cards or found.status == "time_limit"):
            return found
    return _by_cp_sat(task, clock, task.bound)


def _by_cp_sat(task: Task, clock: Clock, bound: Table) -> Found:
    encoding = encode(task)
    outcome = encoding.program.maximize(clock, encoding.table.totals())
    values = outcome.values
    if values is None:
        may_do_nothing = not (task.must_play or task.must_open or task.other_than)
        if outcome.status == "optimal" and may_do_nothing and task.objective != "fewest":
            raise SolverError(say("CP-SAT found no arrangement, although the table has one"))
        return Found(outcome.status, None)
    played = in_order([*task.must_play, *counted(encoding.played, values)])
    laid = encoding.table.read(values, task.table + played)
    if task.rules.jokers_per_meld and any(has_too_many_jokers(m.cards, task.rules) for m in laid):
        return Found(outcome.status, None)  # only where the jokers' meanings were guessed

    def allowed(melds: list[Meld]) -> bool:
        return explain_play(bound, task.spare + played, melds, task.rules) is not None

    old_melds = task.old_melds + task.lesser_melds
    table = tidy(laid, old_melds, task.rules, allowed if bound else None)
    if _tidied_below_opening(task, table):
        table = tuple(meld.cards for meld in laid)
    return Found(outcome.status, table, played)


def _tidied_below_opening(task: Task, table: Table) -> bool:
    """Joining melds can push a joker down to a lower rank."""
    rules = task.rules
    if not task.must_open or rules.manipulate_after_opening:
        return False
    return bool(table) and not is_opening(table, rules)
