"""Whatever goes wrong in a worker reaches its caller, and frees what the job held."""

import asyncio
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Lock

import pytest

from analyzer.api.limits import Limits
from analyzer.language import Message, say
from analyzer.rooms.refusals import Reason, RefusedError
from analyzer.rooms.solving import Payer, Solver
from analyzer.rooms.workers import Worker, WorkerDiedError, in_thread


def throw(error):
    raise error


@pytest.fixture(scope="module")
def worker():
    with Worker(2) as made:
        yield made


def ask(executor, *jobs):
    """Each job's result or error, all from one address."""

    async def each():
        solver, payer = Solver(executor), Payer("a", partial(Limits().solving, "ada", "a"))
        answers = asyncio.gather(*(solver.run(payer, job) for job in jobs), return_exceptions=True)
        return await asyncio.wait_for(answers, 60)

    return asyncio.run(each())


@pytest.mark.parametrize("error", [StopIteration(), SystemExit(), KeyboardInterrupt(), KeyError()])
def test_any_exception_comes_back_and_frees_the_thread_and_the_share(worker, error):
    with ThreadPoolExecutor(2) as threads:
        for executor in (worker, threads):
            *failed, last = ask(executor, *[partial(throw, error)] * 20, partial(abs, -1))
            assert {type(each) for each in failed} <= {RuntimeError, KeyError} and last == 1
    with pytest.raises((RuntimeError, KeyError)):
        asyncio.run(asyncio.wait_for(in_thread(throw, error), 60))


def test_a_refusal_keeps_its_reason_and_its_key(worker):
    (error,) = ask(worker, partial(throw, RefusedError(Reason.STALE, say("that turn is over"))))
    assert error.reason is Reason.STALE and isinstance(str(error), Message)


def test_what_cannot_be_sent_or_is_printed_harms_no_other_job(worker):
    job, result, printed, fine = ask(worker, lambda: 1, Lock, partial(print, "x", flush=True), int)
    assert isinstance(job, Exception) and isinstance(result, RuntimeError)
    assert (printed, fine) == (None, 0)


def test_a_slow_job_holds_up_no_other(worker):
    slow = worker.submit(time.sleep, 3600)
    assert ask(worker, os.getpid) == [worker.pid] != [os.getpid()]
    worker.shutdown()
    assert isinstance(slow.exception(60), WorkerDiedError)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_worker_that_dies_is_replaced(worker):
    (first,) = ask(worker, os.getpid)
    os.kill(first, 9)
    assert ask(worker, os.getpid) == [worker.pid] != [first]
    assert isinstance(ask(worker, partial(os._exit, 1))[0], WorkerDiedError)
    assert ask(worker, int) == [0]
