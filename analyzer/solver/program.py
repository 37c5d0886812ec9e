"""An integer program as plain lists, and how CP-SAT is set to solve it.

CP-SAT's expression objects cost more to build than these models take to solve, so here a
variable is a number and a sum is a dict from variable to coefficient.
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from analyzer.language import say
from analyzer.model.errors import SolverError

Sum = dict[int, int]
Row = tuple[list[int], list[int], list[int]]  # variables, their factors, the lowest and highest sum
# How many of some variables that run to 1 are 1; "bool_or" is at least one. `~v` is 1 - v.
Choice = tuple[Literal["at_most_one", "exactly_one", "bool_or"], list[int]]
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
# Each try ends by a count and not by the clock, so that every machine switches alike.
# Below linearization level 2, the LP would leave out each "bool_or".
_FIRST_TRY = "linearization_level: 2  cut_level: 0  max_number_of_conflicts: 100"
# Where the LP is loose, it is mostly about a few totals, such as the number of sets of a rank.
_BRANCHING_TRY = """
    linearization_level: 2  cut_level: 0  max_number_of_conflicts: 3000
    search_branching: PARTIAL_FIXED_SEARCH
"""
# Cuts double the time of an ordinary position, but pay in the rare one that is still open.
_LAST_TRY = "linearization_level: 2  cut_level: 1"
# A few cards that must all be laid out need no LP.
_QUICK_TRY, _FEW_VARIABLES = "linearization_level: 0  max_number_of_conflicts: 30", 60


class Clock:
    """The time left of a limit, for one solve or several."""

    def __init__(self, seconds: float) -> None:
        # The slow import is not the search's time, and bad input has not waited for it.
        from analyzer.solver import cp_sat  # noqa: F401

        self._deadline = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(self._deadline - time.monotonic(), 0.0)


class Outcome(NamedTuple):
    status: Status
    values: list[int] | None  # None: there is no solution, or none was found in time


@dataclass
class Program:
    limits: list[int] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    gain: Sum = field(default_factory=dict)
    choices: list[Choice] = field(default_factory=list)

    def count(self, most: int) -> int:
        """A new variable that runs from 0 to `most`."""
        self.limits.append(most)
        return len(self.limits) - 1

    def require(self, total: Sum, low: int = -UNBOUNDED, high: int = UNBOUNDED) -> None:
        self.rows.append(([*total], [*total.values()], [low, high]))

    def at_most_one(self, variables: list[int]) -> None:
        """Of variables that run to 1. CP-SAT takes this in more quickly than a sum."""
        if len(variables) > 1:
            self.choices.append(("at_most_one", variables))

    def maximize(self, clock: Clock, totals: Iterable[Sum] = ()) -> Outcome:
        """Make `gain` as large as it can be. A long search settles the `totals` first."""
        from analyzer.solver import cp_sat

        model, values = cp_sat.model_of(self.limits, self.rows, self.choices, self.gain), None
        quick = not self.gain and len(self.limits) <= _FEW_VARIABLES
        for attempt in (*[_QUICK_TRY] * quick, _FIRST_TRY, _BRANCHING_TRY, _LAST_TRY):
            if attempt is _BRANCHING_TRY and not cp_sat.branch_on(model, totals, self.limits):
                continue
            if values is not None:
                cp_sat.suggest(model, values)
            status, solution = cp_sat.run(model, _PARAMETERS + attempt, allowed := clock.left)
            if status == "OPTIMAL" or (status == "FEASIBLE" and self._beats(solution, values)):
                values = solution
            if status == "OPTIMAL" or (status == "INFEASIBLE" and values is None):
                return Outcome("optimal", values)
            if status not in ("FEASIBLE", "UNKNOWN"):
                break
        else:
            # CP-SAT stops a little early where its next step would pass the limit.
            if values is not None or clock.left < max(1, allowed / 2):
                return Outcome("time_limit", values)
        raise SolverError(say("CP-SAT failed with the status {name}", name=status))

    def _beats(self, values: list[int], other: list[int] | None) -> bool:
        return other is None or sum(n * (values[v] - other[v]) for v, n in self.gain.items()) > 0
