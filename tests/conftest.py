from analyzer.solver.sweep.engine import wait_for_sweep


def pytest_sessionstart():
    """Compile the sweep once, before any worker or server would start to.

    Each worker then loads it, so that no answer depends on which tests came before.
    """
    wait_for_sweep()
