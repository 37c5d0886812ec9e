"""Answering puzzles in order, a few at a time, so that a batch of any length fits in memory."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from analyzer.players.workers import Given, Result, map_in_order
from analyzer.solver.sweep.engine import kernel, start_if_new

# Loading the sweep takes about as long as it saves on this many puzzles.
LONG_BATCH = 250


def in_order_of(
    work: Callable[[Given], Result], items: Iterable[Given], jobs: int
) -> Iterator[Result]:
    """`map` over `jobs` processes, on the solver's fast path once the batch proves long."""
    return map_in_order(partial(_do, work), _with_sweep(items), jobs)


def _with_sweep(items: Iterable[Given]) -> Iterator[tuple[bool, Given]]:
    """By the item's number and not by the clock, so that the output is the same for any `jobs`."""
    is_ready = False
    for number, item in enumerate(items):
        is_ready |= number == LONG_BATCH and not start_if_new()
        yield is_ready, item


def _do(work: Callable[[Given], Result], task: tuple[bool, Given]) -> Result:
    if task[0]:
        kernel()
    return work(task[1])
