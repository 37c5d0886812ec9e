from analyzer.solver.sweep.engine import kernel


def pytest_sessionstart():
    """Compile the sweep once, before any worker or server would start to.

    Each worker then loads it, so that no answer depends on which tests came before.
    """
    kernel()
