import os
import sys

import pytest

from analyzer import SolverError
from analyzer.players.workers import map_in_order, usable_jobs


def test_a_worker_that_dies_is_an_error_and_not_a_wait():
    with pytest.raises(SolverError, match="worker process ended"):
        list(map_in_order(os._exit, [1, 1, 1], 2))


def test_windows_takes_no_more_than_61_jobs(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert [usable_jobs(jobs) for jobs in (2, 61, 256)] == [2, 61, 61]


def _first_of(items):
    return next(iter(items))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_stop_iteration_in_the_work_is_an_error_and_not_the_end(jobs):
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(map_in_order(_first_of, [[1], [], [3]], jobs))
