import pytest

from analyzer.solver import narrowing


@pytest.fixture(autouse=True)
def whole_model(monkeypatch):
    """These tests are of CP-SAT alone. tests/sweep compares the fast path with it."""
    monkeypatch.setattr(narrowing, "loaded_kernel", lambda: None)
