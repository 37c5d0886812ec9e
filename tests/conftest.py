from analyzer.solver.sweep.engine import kernel


def pytest_sessionstart(session):
    """Compile the sweep once, or every server and command under test would start to."""
    if not hasattr(session.config, "workerinput"):
        kernel()
