"""`max_cards` beside rummikub-solver, in one process: python -m benchmarks.sweep."""

import sys
from collections.abc import Callable, Sequence
from statistics import mean, median, quantiles
from time import perf_counter, process_time
from typing import TypeVar

from analyzer.model.position import Position
from analyzer.solver.sweep import max_cards, wait_for_sweep
from benchmarks.peer import Peer, let_peer_settle, load

TARGET = 2000
ROUNDS = 20
T = TypeVar("T")


def cpu_time(solver: Callable[[T], int], items: Sequence[T]) -> float:
    """Seconds for one pass over the items."""
    start = process_time()
    for item in items:
        solver(item)
    return process_time() - start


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
    """Each position is asked once, as in a game. The processor would learn them by heart."""
    wait_for_sweep()
    positions, peer = load("rummikub"), Peer()
    states = [peer.state(position) for position in positions]
    peer.solve(states[0])  # both start warm
    let_peer_settle()
    cpu_time(max_cards, load("large", "rummikub"))
    ours = cpu_time(max_cards, positions) / len(positions)
    theirs = cpu_time(peer.solve, states) / len(states)
    for name in ("rummikub", "manipulation", "machiavelli", "house-rules", "dense", "large"):
        report_times(name)
    print(
        f"rummikub, mean CPU time: max_cards {ours * 1e6:.1f} µs, "
        f"rummikub-solver {theirs * 1e3:.1f} ms: {theirs / ours:,.0f}x (target {TARGET}x)"
    )
    return int(theirs / ours < TARGET)


if __name__ == "__main__":
    sys.exit(main())
