"""Answering puzzles in order, a few at a time, so that a batch of any length fits in memory."""

from collections.abc import Callable, Iterable, Iterator

from analyzer.players.workers import Given, Result, map_in_order


def in_order_of(
    work: Callable[[Given], Result], items: Iterable[Given], jobs: int
) -> Iterator[Result]:
    return map_in_order(work, items, jobs)
