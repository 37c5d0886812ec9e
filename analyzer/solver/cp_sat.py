"""The hand-over to CP-SAT.

`ortools.sat.python.cp_model` imports pandas, which takes longer than all the rest of a `solve`
command. So this module alone calls the native helper under it, as `CpSolver.solve` does in OR-Tools
9.15. A test compares the two ways.
"""

import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from ortools.sat.python import cp_model_helper as native

from analyzer.language import say
from analyzer.model.errors import SolverError
from analyzer.solver.program import Choice, Row

Sum = Mapping[int, int]
Model = native.CpModelProto

_STATUSES = {int(status): name for name, status in native.CpSolverStatus.__members__.items()}
_per_thread = threading.local()


def model_of(
    limits: Sequence[int], rows: Sequence[Row], choices: Sequence[Choice], gain: Sum
) -> Model:
    model = Model()
    model.variables.extend(list(map(_variable, limits)))
    add_row = model.constraints.add
    for variables, factors, ends in rows:
        row = add_row().linear
        row.vars.extend(variables)
        row.coeffs.extend(factors)
        row.domain.extend(ends)
    for kind, variables in choices:
        getattr(add_row(), kind).literals.extend(variables)
    if gain:
        model.objective.vars.extend([*gain])
        model.objective.coeffs.extend([-each for each in gain.values()])
    return model


def branch_on(model: Model, totals: Iterable[Sum], limits: Sequence[int]) -> bool:
    """Have the search try the highest value of each total in turn. False if there is none."""
    first = len(model.variables)
    for total in totals:
        ends = [factor * limits[variable] for variable, factor in total.items()]
        row = model.constraints.add().linear
        row.vars.extend([*total, len(model.variables)])
        row.coeffs.extend([*total.values(), -1])
        row.domain.extend([0, 0])
        low = sum(end for end in ends if end < 0)
        model.variables.add().domain.extend([low, sum(ends) - low])
    strategy = model.search_strategy.add()
    strategy.variables.extend(list(range(first, len(model.variables))))
    strategy.domain_reduction_strategy = strategy.DomainReductionStrategy.SELECT_MAX_VALUE
    return len(model.variables) > first


def suggest(model: Model, values: list[int]) -> None:
    model.clear_solution_hint()
    model.solution_hint.vars.extend(list(range(len(values))))
    model.solution_hint.values.extend(values)


def run(model: Model, parameters: str, seconds: float) -> tuple[str, list[int]]:
    """CP-SAT's status, such as "OPTIMAL", and its solution if it has one."""
    settings, solver = _settings(parameters), native.SolveWrapper()
    settings.max_time_in_seconds = seconds
    solver.set_parameters(settings)
    try:
        response = solver.solve(model)  # type: ignore[no-untyped-call]
    except Exception as error:
        raise SolverError(say("CP-SAT failed: {error}", error=str(error))) from error
    # Iterating over it would end in a C++ exception, which is slow.
    values = response.solution
    return _STATUSES[int(response.status)], [*map(values.__getitem__, range(len(values)))]


def _settings(parameters: str) -> native.SatParameters:
    """Each thread keeps its own, since reading them is slow."""
    kept: dict[str, native.SatParameters] = vars(_per_thread)
    if parameters not in kept:
        settings = native.SatParameters()
        if not settings.merge_text_format(parameters):
            raise SolverError(say("this version of OR-Tools refuses CP-SAT's parameters"))
        kept[parameters] = settings
    return kept[parameters]


@cache
def _variable(most: int) -> native.IntegerVariableProto:
    variable = native.IntegerVariableProto()
    variable.domain.extend([0, most])
    return variable
