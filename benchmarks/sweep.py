"""`max_cards` beside rummikub-solver, in one process: python -m benchmarks.sweep."""

import sys
from collections.abc import Callable, Sequence
from statistics import mean, median, quantiles
from time import perf_counter, process_time
from typing import TypeVar

from analyzer.model.position import Position
from analyzer.solver.sweep import max_cards
from benchmarks.peer import Peer, load

TARGET = 2000
ROUNDS = 20  # one pass of the sweep is too short for the CPU clock
PARTS = 30
T = TypeVar("T")


def cpu_time(solver: Callable[[T], int], items: Sequence[T], rounds: int = 1) -> float:
    """Seconds for one pass over the items."""
    start = process_time()
    for _ in range(rounds):
        for item in items:
            solver(item)
    return (process_time() - start) / rounds


def report_times(name: str) -> None:
    """Whole passes, since the processor would learn one position by heart."""
    positions = load(name)
    passes = [[wall_time(position) for position in positions] for _ in range(ROUNDS)]
    times = [median(each) * 1e6 for each in zip(*passes, strict=True)]
    print(
        f"{name:13} {len(times):4} positions  mean {mean(times):6.1f} µs  "
        f"median {median(times):6.1f} µs  p99 {quantiles(times, n=100)[-1]:6.1f} µs"
    )


def wall_time(position: Position) -> float:
    start = perf_counter()
    max_cards(position)
    return perf_counter() - start


def main() -> int:
    positions, peer = load("rummikub"), Peer()
    states = [peer.state(position) for position in positions]
    max_cards(positions[0])  # both start warm
    peer.solve(states[0])
    for name in ("rummikub", "manipulation", "machiavelli", "house-rules", "dense", "large"):
        report_times(name)
    ours = theirs = 0.0
    for part in range(PARTS):  # by turns, so that a busy machine slows both alike
        theirs += cpu_time(peer.solve, states[part::PARTS]) / len(states)
        ours += cpu_time(max_cards, positions, ROUNDS // 4) / len(states) / PARTS
    print(
        f"rummikub, mean CPU time: max_cards {ours * 1e6:.1f} µs, "
        f"rummikub-solver {theirs * 1e3:.1f} ms: {theirs / ours:,.0f}x (target {TARGET}x)"
    )
    return int(theirs / ours < TARGET)


if __name__ == "__main__":
    sys.exit(main())
