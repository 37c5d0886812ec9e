"""`max_cards` beside rummikub-solver, in one process: python -m benchmarks.sweep."""

import sys
from collections.abc import Callable, Sequence
from statistics import mean, median, quantiles
from time import process_time
from typing import TypeVar

from analyzer.solver.sweep import max_cards
from benchmarks.peer import Peer, load

TARGET = 2000
ROUNDS = 20  # one pass of the sweep is too short for the CPU clock
T = TypeVar("T")


def cpu_time(solver: Callable[[T], int], items: Sequence[T], rounds: int = 1) -> float:
    """Seconds for one pass over the items."""
    start = process_time()
    for _ in range(rounds):
        for item in items:
            solver(item)
    return (process_time() - start) / rounds


def report_times(name: str) -> None:
    positions, times = load(name), []
    for position in positions:
        times.append(cpu_time(max_cards, [position], ROUNDS) * 1e6)
    print(
        f"{name:13} {len(times):4} positions  mean {mean(times):6.1f} µs  "
        f"median {median(times):6.1f} µs  p99 {quantiles(times, n=100)[-1]:6.1f} µs"
    )


def main() -> int:
    positions, peer = load("rummikub"), Peer()
    states = [peer.state(position) for position in positions]
    max_cards(positions[0])  # both start warm
    peer.solve(states[0])
    for name in ("rummikub", "manipulation", "machiavelli", "house-rules", "dense", "large"):
        report_times(name)
    ours = theirs = 0.0
    for part in range(10):  # by turns, so that a busy machine slows both alike
        theirs += cpu_time(peer.solve, states[part::10])
        ours += cpu_time(max_cards, positions[part::10], ROUNDS)
    print(
        f"rummikub, total CPU time: max_cards {ours * 1e3:.2f} ms, rummikub-solver {theirs:.2f} s: "
        f"{theirs / ours:,.0f}x (target {TARGET}x)"
    )
    return int(theirs / ours < TARGET)


if __name__ == "__main__":
    sys.exit(main())
