"""The slowest positions that we know, and `outs`: python -m benchmarks.corners [PART]...

Times are in peers. A peer is the mean time of rummikub-solver on the Rummikub game positions, in
the same run. The part `search` looks for new slow positions, and prints them for `slow.jsonl`.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from random import Random
from statistics import mean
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


def slow_positions() -> dict[str, Position]:
    return {e.name: e.puzzle().position for e in read_bytes(SLOW.read_bytes(), SLOW.name)}


def at_most(what: str, peers: float, target: float) -> bool:
    return verdict(f"{what}: {peers:.1f} peers", peers <= target, f"{target}")


def solves(peer: float) -> bool:
    """Only those from games, and the six colours, have a target."""
    met = []
    for name, position in slow_positions().items():
        peers = cpu_time(solve, position) / peer
        if name.startswith(("melds of four", "six colours")):
            met.append(at_most(name, peers, SOLVE))
        else:
            print(f"  {name}: {peers:.1f} peers")
    return all(met)


def analyses(peer: float) -> bool:
    games = [each for name, each in slow_positions().items() if name.startswith("melds of four")]
    stuck = [(each, hand[0]) for each in games if (hand := solve(each).hand)]
    times = {
        "alternatives": [cpu_time(alternatives, each) for each in games],
        "outs": [cpu_time(outs, each) for each in games],
        "why_stuck": [cpu_time(why_stuck, *each) for each in stuck],
    }
    met = [at_most(f"melds of four, {n}", max(each) / peer, ANALYSIS) for n, each in times.items()]
    return all(met)


def ordinary_outs(peer: float) -> bool:
    met = []
    for path, sweep in (("with", engine.kernel()), ("without", None)):
        for game in ("rummikub", "manipulation", "machiavelli"):
            with patch.object(engine, "_kernel", sweep):
                peers = [cpu_time(outs, each) / peer for each in load(game)[::5]]
            met.append(at_most(f"outs {path} the sweep, {game}, mean", mean(peers), MEAN_OUTS))
            met.append(at_most("  slowest", max(peers), SLOWEST_OUTS))
    return all(met)


def search(peer: float, seeds: range = range(2000)) -> bool:
    for seed in seeds:
        rules = random_rules(rng := Random(f"slow {seed}"))
        rules = strict_rules(rng, rules) if rng.random() < 0.3 else rules
        position = random_position(rng, rules, rng.randint(4, 18), rng.randint(8, 30))
        if (peers := cpu_time(solve, position) / peer) > SOLVE / 2:
            print(f"{peers:.0f}", Puzzle(position=position, name=f"search {seed}").to_json_line())
    return True


def main() -> int:
    wait_for_sweep()
    other, positions = Peer(), load("rummikub")
    other.solve(other.state(positions[0])), solve(positions[0])  # both start warm
    peer = mean(cpu_time(other.solve, other.state(each)) for each in positions)
    let_peer_settle()
    print(f"a peer is {peer * 1e3:.1f} ms")
    parts: dict[str, Callable[[float], bool]]
    parts = {"solves": solves, "analyses": analyses, "outs": ordinary_outs}
    met = [(parts | {"search": search})[name](peer) for name in sys.argv[1:] or parts]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
