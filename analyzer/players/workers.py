"""Work shared among processes, with the results in order."""

import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing import active_children, get_context
from typing import TypeVar

from analyzer.language import say
from analyzer.model.errors import SolverError

Given = TypeVar("Given")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there


def usable_jobs(jobs: int) -> int:
    return min(jobs, _MOST_ON_WINDOWS) if sys.platform == "win32" else jobs


def map_in_order(
    work: Callable[[Given], Result], items: Iterable[Given], jobs: int
) -> Iterator[Result]:
    """`map` over `jobs` processes. The pools' own `map` reads all of its input first."""
    if jobs == 1:
        for item in items:  # `map` would take a StopIteration in the work for the end of the items
            yield work(item)
        return
    others = set(active_children())
    # Ctrl-C is left to this process.
    pool = ProcessPoolExecutor(
        usable_jobs(jobs), get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    waiting: deque[Future[Result]] = deque()
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            while waiting and (waiting[0].done() or len(waiting) >= 16 * jobs):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor:
        raise SolverError(
            say("a worker process ended unexpectedly; if memory ran out, try fewer jobs")
        ) from None
    except BaseException:
        for worker in set(active_children()) - others:
            worker.terminate()  # nobody waits for its result, which may be minutes away
        raise
    finally:
        pool.shutdown(cancel_futures=True)
