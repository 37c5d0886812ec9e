"""The slowest positions that we know, and `outs`: python -m benchmarks.corners [PART]...

Times are in peers. A peer is the mean time of rummikub-solver on the Rummikub game positions, in
the same run. The part `search` looks for new slow positions, and prints them for `slow.jsonl`.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean
from time import thread_time
from unittest.mock import patch

from analyzer import Position, alternatives, outs, solve, why_stuck
from analyzer.puzzles.files import read_bytes
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver.sweep import engine, wait_for_sweep
from benchmarks.peer import Peer, let_peer_settle, load
from benchmarks.report import verdict
from benchmarks.solve import cpu_time
from tests.random_positions import random_position, random_rules, strict_rules

SLOW = Path(__file__).with_name("slow.jsonl")
SOLVE, ANALYSIS, MEAN_OUTS, SLOWEST_OUTS = 38, 87, 1.9, 11.5  # the targets, in peers


class Watch:
    """Times work in peers. A shared machine's speed changes by the second, so it is read each time.

    For that the peer solves one position again, before and after the work.
    """

    def __init__(self) -> None:
        self._peer = Peer()
        states = [self._peer.state(position) for position in load("rummikub")]
        self._gauge = states[1]
        self._peer.solve(self._gauge)  # it starts warm
        times, gauged = [], []
        for part in range(27):
            times += [cpu_time(self._peer.solve, state) for state in states[part::27]]
            gauged.append(self._read_gauge())
        print(f"a peer is {mean(times) * 1e3:.1f} ms")
        self._gauges_in_a_peer, self._last = mean(times) / mean(gauged), gauged[-1]

    def _read_gauge(self) -> float:
        began = thread_time()
        self._peer.solve(self._gauge)
        seconds = thread_time() - began
        let_peer_settle()
        return seconds

    def peers(self, work: Callable[..., object], *args: object) -> float:
        before, seconds, self._last = self._last, cpu_time(work, *args), self._read_gauge()
        return seconds / (mean([before, self._last]) * self._gauges_in_a_peer)


def slow_positions() -> dict[str, Position]:
    return {e.name: e.puzzle().position for e in read_bytes(SLOW.read_bytes(), SLOW.name)}


def at_most(what: str, peers: float, target: float) -> bool:
    return verdict(f"{what}: {peers:.1f} peers", peers <= target, f"{target}")


def solves(watch: Watch) -> bool:
    """Only those from games, and the six colours, have a target."""
    met = []
    for name, position in slow_positions().items():
        peers = watch.peers(solve, position)
        if name.startswith(("melds of four", "six colours")):
            met.append(at_most(name, peers, SOLVE))
        else:
            print(f"  {name}: {peers:.1f} peers")
    return all(met)


def analyses(watch: Watch) -> bool:
    games = [each for name, each in slow_positions().items() if name.startswith("melds of four")]
    stuck = [(each, hand[0]) for each in games if (hand := solve(each).hand)]
    times = {
        "alternatives": [watch.peers(alternatives, each) for each in games],
        "outs": [watch.peers(outs, each) for each in games],
        "why_stuck": [watch.peers(why_stuck, *each) for each in stuck],
    }
    met = [at_most(f"melds of four, {n}", max(each), ANALYSIS) for n, each in times.items()]
    return all(met)


def ordinary_outs(watch: Watch) -> bool:
    met = []
    for path, sweep in (("with", engine.kernel()), ("without", None)):
        for game in ("rummikub", "manipulation", "machiavelli"):
            with patch.object(engine, "_kernel", sweep):
                peers = [watch.peers(outs, each) for each in load(game)[::5]]
            met.append(at_most(f"outs {path} the sweep, {game}, mean", mean(peers), MEAN_OUTS))
            met.append(at_most("  slowest", max(peers), SLOWEST_OUTS))
    return all(met)


def search(watch: Watch, seeds: range = range(2000)) -> bool:
    for seed in seeds:
        rules = random_rules(rng := Random(f"slow {seed}"))
        rules = strict_rules(rng, rules) if rng.random() < 0.3 else rules
        position = random_position(rng, rules, rng.randint(4, 18), rng.randint(8, 30))
        if (peers := watch.peers(solve, position)) > SOLVE / 2:
            print(f"{peers:.0f}", Puzzle(position=position, name=f"search {seed}").to_json_line())
    return True


def main() -> int:
    wait_for_sweep()
    solve(load("rummikub")[0])  # it starts warm
    watch = Watch()
    parts: dict[str, Callable[[Watch], bool]]
    parts = {"solves": solves, "analyses": analyses, "outs": ordinary_outs}
    met = [(parts | {"search": search})[name](watch) for name in sys.argv[1:] or parts]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
