"""Solving in other processes, so that no position, however hard, delays a move in another room."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from analyzer.rooms.assist import load_solver
from analyzer.rooms.workers import Worker, WorkerDiedError, run_in

_THREADS = 16  # in each process
_FOR_AN_ADDRESS = 6  # of those; its further jobs wait

T = TypeVar("T")


class Payer(NamedTuple):
    """Whose allowance some solving comes out of."""

    address: str = ""
    meter: Callable[[], AbstractContextManager[object]] = nullcontext  # it may refuse


class Solver:
    """Runs jobs that change nothing, and shares its threads fairly among the addresses."""

    def __init__(self, executor: Executor) -> None:
        self.executor = executor
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def warm_up(self) -> None:
        if isinstance(self.executor, Worker):
            self.executor.start()

    async def run(self, payer: Payer, job: Callable[[], T]) -> T:
        async with self._shares.setdefault(payer.address, asyncio.Semaphore(_FOR_AN_ADDRESS)):
            with payer.meter():
                try:
                    return await run_in(self.executor, job)
                except WorkerDiedError:  # most likely of another job, or of no job at all
                    return await run_in(self.executor, job)

    def close(self) -> None:
        self.executor.shutdown(wait=False, cancel_futures=True)


class Solvers(NamedTuple):
    """Two of them, so that a person's hint or draw never waits behind the computer players."""

    questions: Solver
    computers: Solver

    @staticmethod
    def in_processes() -> "Solvers":
        return Solvers(Solver(Worker(_THREADS, load_solver)), Solver(Worker(_THREADS, _give_way)))


def _give_way() -> None:
    """On a busy machine, people's moves come before the computers' thinking."""
    if sys.platform != "win32":
        os.nice(5)
    load_solver()
