"""Solving off the event loop, so that one hard position delays no other room."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from analyzer.rooms.assist import load_solver

_THREADS = 16
_FOR_AN_ADDRESS = 6  # of those; its further questions wait

T = TypeVar("T")


class Payer(NamedTuple):
    """Whose allowance some solving comes out of."""

    address: str = ""
    meter: Callable[[], AbstractContextManager[object]] = nullcontext  # it may refuse


class Solvers:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "solver")
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def warm_up(self) -> None:
        self._threads.submit(load_solver)

    async def run(self, payer: Payer, work: Callable[[], T]) -> T:
        async with self._shares.setdefault(payer.address, asyncio.Semaphore(_FOR_AN_ADDRESS)):
            with payer.meter():
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
