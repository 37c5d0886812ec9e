"""An integer program as plain lists, and its hand-over to CP-SAT.

CP-SAT's expression objects cost more to build than these models take to solve, so here a
variable is a number and a sum is a dict from variable to coefficient.
"""

import threading
import time
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Literal

from analyzer.language import say
from analyzer.model.errors import SolverError

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver
    from ortools.sat.python.cp_model_helper import IntegerVariableProto

Sum = dict[int, int]
Status = Literal["optimal", "time_limit"]
UNBOUNDED = 10**9

# The LP is nearly exact, so one thread that solves it at once beats all the preparation that
# CP-SAT does by default. One thread also makes the answer the same every time.
# With CP-SAT's own signal handler, Ctrl-C during a solve would abort the page's server.
_PARAMETERS = """
    num_workers: 1  catch_sigint_signal: false
    cp_model_presolve: false  symmetry_level: 0  cp_model_probing_level: 0
    use_sat_inprocessing: false
    add_lp_constraints_lazily: false  root_lp_iterations: 10000
"""
# Cuts double the time of an ordinary position, but pay in the rare one that needs a real search.
# The first try ends by a count and not by the clock, so that every machine switches alike.
_FIRST_TRY = "linearization_level: 2  cut_level: 0  max_number_of_conflicts: 200"
_SECOND_TRY = "linearization_level: 2  cut_level: 1"
# A few cards that must all be laid out need no LP.
_QUICK_TRY, _FEW_VARIABLES = "linearization_level: 0  max_number_of_conflicts: 30", 60

_per_thread = threading.local()


class Clock:
    """The time left of a limit, for one solve or several."""

    def __init__(self, seconds: float) -> None:
        # The slow import is not the search's time, and bad input has not waited for it.
        from ortools.sat.python import cp_model  # noqa: F401

        self._deadline = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._deadline - time.monotonic(), 0.0)


@dataclass(frozen=True)
class Outcome:
    status: Status
    values: list[int] | None  # None: there is no solution, or none was found in time


@dataclass
class Program:
    limits: list[int] = field(default_factory=list)
    rows: list[tuple[Sum, int, int]] = field(default_factory=list)
    gain: Sum = field(default_factory=dict)

    def count(self, most: int) -> int:
        """A new variable that runs from 0 to `most`."""
        self.limits.append(most)
        return len(self.limits) - 1

    def require(self, total: Sum, low: int = -UNBOUNDED, high: int = UNBOUNDED) -> None:
        self.rows.append((total, low, high))

    def maximize(self, clock: Clock) -> Outcome:
        """Make `gain` as large as it can be."""
        from ortools.sat.python import cp_model

        model, values = self._model(), None
        quick = not self.gain and len(self.limits) <= _FEW_VARIABLES
        for attempt in (*[_QUICK_TRY] * quick, _FIRST_TRY, _SECOND_TRY):
            solver = _solver(attempt)
            solver.parameters.max_time_in_seconds = allowed = clock.left
            try:
                status = solver.solve(model)
            except Exception as error:
                raise SolverError(say("CP-SAT failed: {error}", error=error)) from error
            if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
                values = list(solver.response_proto.solution)
            if status == cp_model.OPTIMAL or (status == cp_model.INFEASIBLE and values is None):
                return Outcome("optimal", values)
            if status not in (cp_model.FEASIBLE, cp_model.UNKNOWN):
                break
            if attempt is _FIRST_TRY and values is not None:
                model.proto.solution_hint.vars.extend(list(range(len(values))))
                model.proto.solution_hint.values.extend(values)
        else:
            # CP-SAT stops a little early where its next step would pass the limit.
            if values is not None or clock.left < max(1, allowed / 2):
                return Outcome("time_limit", values)
        raise SolverError(say("CP-SAT failed with the status {name}", name=status.name))

    def _model(self) -> "CpModel":
        model = _empty_model()
        proto = model.proto
        proto.variables.extend([_variable(most) for most in self.limits])
        add_row = proto.constraints.add
        for total, low, high in self.rows:
            row = add_row().linear
            row.vars.extend([*total])
            row.coeffs.extend([*total.values()])
            row.domain.extend([low, high])
        proto.objective.vars.extend([*self.gain])
        proto.objective.coeffs.extend([-gain for gain in self.gain.values()])
        return model


def _solver(attempt: str) -> "CpSolver":
    """Each thread keeps its solvers, since reading the parameters is slow."""
    from ortools.sat.python import cp_model

    solvers: dict[str, CpSolver] = vars(_per_thread).setdefault("solvers", {})
    if attempt not in solvers:
        solver = cp_model.CpSolver()
        if not solver.parameters.merge_text_format(_PARAMETERS + attempt):
            raise SolverError(say("this version of OR-Tools refuses CP-SAT's parameters"))
        solvers[attempt] = solver
    return solvers[attempt]


def _empty_model() -> "CpModel":
    """Each thread empties and reuses one model, since a new one takes 0.2 ms."""
    from ortools.sat.python import cp_model, cp_model_helper

    if not hasattr(_per_thread, "model"):
        _per_thread.model = cp_model.CpModel()
    model: CpModel = _per_thread.model
    model.proto.copy_from(cp_model_helper.CpModelProto())
    return model


@cache
def _variable(most: int) -> "IntegerVariableProto":
    from ortools.sat.python import cp_model_helper

    variable = cp_model_helper.IntegerVariableProto()
    variable.domain.extend([0, most])
    return variable
