"""Answering puzzles in order, a few at a time, so that a batch of any length fits in memory."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from analyzer.players.workers import Given, Result, map_in_order
from analyzer.solver.sweep.engine import kernel

# Loading the sweep takes about as long as it saves on this many puzzles.
LONG_BATCH = 250


def in_order_of(
    work: Callable[[Given], Result], items: Iterable[Given], jobs: int
) -> Iterator[Result]:
    """`map` over `jobs` processes, on the solver's fast path once the batch proves long."""
    return map_in_order(partial(_do, work), enumerate(items), jobs)


def _do(work: Callable[[Given], Result], numbered: tuple[int, Given]) -> Result:
    # By the item's number and not by the clock, so that the output is the same for any `jobs`.
    if numbered[0] >= LONG_BATCH:
        kernel()
    return work(numbered[1])
