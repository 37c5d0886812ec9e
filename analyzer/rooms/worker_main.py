"""A `Worker`'s process. Jobs come on standard input, and it ends when that closes."""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock

from analyzer.model.errors import RummyError


def _outcome(job: Callable[[], object]) -> bytes:
    """Its result and its error, pickled."""
    try:
        return pickle.dumps((job(), None))
    except RummyError as error:
        with suppress(Exception):
            return pickle.dumps((None, error))
        return pickle.dumps((None, RummyError(str(error))))
    except BaseException:
        return pickle.dumps((None, RuntimeError(f"in a worker process: {traceback.format_exc()}")))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs, answers, sending = sys.stdin.buffer, os.fdopen(os.dup(1), "wb"), Lock()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # what a library prints must not get among them

    def answer(number: int, pickled: bytes) -> None:
        outcome = _outcome(lambda: pickle.loads(pickled)())
        with sending:
            pickle.dump((number, outcome), answers)
            answers.flush()

    with suppress(EOFError, pickle.UnpicklingError):
        threads, prepare = pickle.load(jobs)
        if prepare:
            prepare()
        pool = ThreadPoolExecutor(threads, "job")
        while True:
            pool.submit(answer, *pickle.load(jobs))
    os._exit(0)  # nobody waits for the jobs that are still running


if __name__ == "__main__":
    main()
