"""Work done off the event loop: in a thread, or in a process that is replaced if it dies."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from threading import Lock, Thread
from typing import IO, Any, TypeVar, cast

from analyzer.language import say
from analyzer.model.errors import SolverError

T = TypeVar("T")
log = logging.getLogger(__name__)


class WorkerDiedError(SolverError):
    """The process ended before it had answered."""


def guarded(work: Callable[[], T]) -> T:
    """`work()`, but raising only what a future of asyncio can carry.

    One that is given a `StopIteration` never finishes, and a `SystemExit` would end the server.
    """
    try:
        return work()
    except BaseException as error:
        if isinstance(error, Exception) and not isinstance(error, StopIteration):
            raise
        raise RuntimeError(f"the work raised {type(error).__name__}") from error


async def run_in(executor: Executor | None, work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(executor, guarded, work)


async def in_thread(function: Callable[..., T], *arguments: object) -> T:
    """For work that mostly waits, such as reading the database."""
    return await run_in(None, partial(function, *arguments))


class Worker(Executor):
    """A process that runs `threads` jobs at a time. Jobs and their results must pickle.

    It starts with its first job, and again after it has died or been closed. The standard pool
    would not do: it runs one job in each process, and its children import `__main__`, which under
    Streamlit is the page.
    """

    def __init__(self, threads: int, prepare: Callable[[], object] | None = None) -> None:
        self._settings = threads, prepare
        self._lock = Lock()
        self._process: _Process | None = None

    @property
    def pid(self) -> int | None:
        return self._process.child.pid if self._process else None

    def start(self) -> "_Process":
        with self._lock:
            if self._process is None or self._process.has_ended:
                self._process = _Process(self._settings)
            return self._process

    def submit(self, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self.start().submit(partial(function, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.end(wait)


class _Process:
    """This end of the pipes to `analyzer.rooms.worker_main`."""

    def __init__(self, settings: object) -> None:
        self.child = subprocess.Popen(
            [sys.executable, "-P", "-m", "analyzer.rooms.worker_main"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            process_group=0,  # Ctrl-C is the server's to act on
        )
        self.has_ended = False
        self._jobs, self._answers = (
            cast(IO[bytes], self.child.stdin),
            cast(IO[bytes], self.child.stdout),
        )
        self._numbers, self._lock = count(), Lock()
        self._waiting: dict[int, Future[Any]] = {}
        self._sender = ThreadPoolExecutor(1, "to worker")  # a full pipe must not stop the loop
        self._sender.submit(self._send, settings)
        Thread(target=self._receive, name="from worker", daemon=True).start()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        pickled, answer = pickle.dumps(job), Future[T]()
        answer.set_running_or_notify_cancel()
        with self._lock:
            if self._answers.closed:
                raise _died()
            self._waiting[number := next(self._numbers)] = answer
            self._sender.submit(self._send, (number, pickled))
        return answer

    def end(self, wait: bool) -> None:
        self.has_ended = True
        self.child.kill()
        if wait:
            self.child.wait()

    def _send(self, message: object) -> None:
        with suppress(OSError):  # it has died, which `_receive` will see
            pickle.dump(message, self._jobs)
            self._jobs.flush()

    def _close_jobs(self) -> None:
        with suppress(OSError):
            self._jobs.close()

    def _receive(self) -> None:
        with suppress(Exception):  # whatever an answer that was cut short raises
            while True:
                number, pickled = pickle.load(self._answers)
                _settle(self._waiting.pop(number), pickled)
        was_told_to = self.has_ended
        self.end(wait=True)
        if not was_told_to:
            log.error("a worker process ended with status %s", self.child.returncode)
        with self._lock:
            self._answers.close()
            with suppress(RuntimeError):  # Python is exiting
                self._sender.submit(self._close_jobs)
            self._sender.shutdown(wait=False)
        for answer in self._waiting.values():
            answer.set_exception(_died())


def _settle(answer: Future[Any], pickled: bytes) -> None:
    try:
        result, error = pickle.loads(pickled)
    except Exception as unreadable:
        result, error = None, RuntimeError(f"a worker's answer cannot be read: {unreadable!r}")
    if error is None:
        answer.set_result(result)
    else:
        answer.set_exception(error)


def _died() -> WorkerDiedError:
    return WorkerDiedError(say("the server's work on this was cut short; try again"))
