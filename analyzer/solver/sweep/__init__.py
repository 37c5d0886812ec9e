"""The sweep: an exact count of the most cards playable, in microseconds. See docs/sweep.md."""

from analyzer.solver.sweep.counting import max_cards
from analyzer.solver.sweep.engine import wait_for_sweep, warm_up_in_background

__all__ = ["max_cards", "wait_for_sweep", "warm_up_in_background"]
