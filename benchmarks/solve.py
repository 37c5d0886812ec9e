"""`solve()` beside rummikub-solver, under strict rules, on the largest deck and in a batch."""

import gc
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median
from typing import Any
from unittest.mock import patch

from rummikub_solver import GameState

from analyzer import Position, Rules, solve
from analyzer.model.cards import in_order, without
from analyzer.model.runs import run_from
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver import cp_sat
from analyzer.solver.sweep import engine
from benchmarks.peer import POSITIONS, Peer, let_peer_settle, load
from benchmarks.report import verdict
from tests import shared_positions

LARGEST = Rules.preset("rummikub", {"suits": 8, "ranks": 26, "copies": 4, "jokers": 4})
STRICT = {
    "replace": {"joker_moves": "replace"},
    "replace from the hand": {"joker_moves": "replace", "replace_from": "hand"},
    "locked": {"joker_moves": "locked"},
    "locked, from the hand, both suits": {
        "joker_moves": "locked",
        "replace_from": "hand",
        "replace_both_suits": True,
    },
    "one joker a meld": {"jokers_per_meld": 1},
    "at most 3 a turn": {"max_play": 3},
    "at most 6 a turn": {"max_play": 6},
    "other values": {"joker_value": 50, "ace_value": 15, "court_value": 10},
}


def cpu_time(work: Callable[..., object], *args: object) -> float:
    began = time.process_time()
    work(*args)
    return time.process_time() - began


def ours(position: Position) -> int:
    return solve(position).melds_kept


def p99(times: Sequence[float]) -> float:
    return sorted(times)[min(int(len(times) * 0.99), len(times) - 1)]


def summary(times: Sequence[float]) -> str:
    figures = {"mean": mean(times), "median": median(times), "p99": p99(times)}
    return "  ".join(f"{name} {figure * 1e3:6.1f}" for name, figure in figures.items()) + " ms"


def without_sweep(position: Position) -> int:
    """As in a process that has not loaded it."""
    loaded, engine._kernel = engine._kernel, None  # `patch` would add 1% to the time
    try:
        return ours(position)
    finally:
        engine._kernel = loaded


def by_turns(
    solvers: Mapping[str, tuple[Callable[[Any], object], Sequence[object]]],
    pause: Callable[[], None] = lambda: None,
) -> dict[str, list[float]]:
    """Turn about in blocks: all meet the same load, and none runs on another's cold cache."""
    times: dict[str, list[float]] = {name: [] for name in solvers}
    for start in range(0, max(len(items) for _, items in solvers.values()), 15):
        for name, (solver, items) in solvers.items():
            times[name] += [cpu_time(solver, item) for item in items[start : start + 15]]
        pause()
    return times


def share_in_cp_sat(solver: Callable[[Position], int], positions: Sequence[Position]) -> float:
    inside, real = [], cp_sat.run

    def timed(*args: Any) -> object:
        began = time.process_time()
        status = real(*args)
        inside.append(time.process_time() - began)
        return status

    with patch.object(cp_sat, "run", timed):
        total = sum(cpu_time(solver, position) for position in positions)
    return sum(inside) / total


def against_peer(name: str, peer: Peer) -> bool:
    positions = load(name, "rummikub")
    states = [peer.state(position) for position in positions]
    peer.solve(states[0])
    paths = {"with the sweep": ours, "without it": without_sweep}
    waited = []

    def theirs(state: GameState) -> None:
        began = time.thread_time()
        peer.solve(state)
        waited.append(time.thread_time() - began)

    solvers = {path: (solver, positions) for path, solver in paths.items()}
    times = by_turns({**solvers, "peer": (theirs, states)}, let_peer_settle)
    print(f"{name}.jsonl, {len(positions)} opened most-cards Rummikub positions")
    print(f"  rummikub-solver  {summary(times['peer'])}")
    print(f"  its first thread {summary(waited)}")
    met = []
    for (path, solver), target in zip(paths.items(), (30, 10), strict=True):
        share, ratio = share_in_cp_sat(solver, positions), sum(times["peer"]) / sum(times[path])
        print(f"  {path:17}{summary(times[path])}; {share:.0%} inside CP-SAT")
        alone = sum(waited) / sum(times[path])
        figure = f"{ratio:.1f}x faster, or {alone:.1f}x against its first thread"
        met.append(verdict(figure, ratio >= target, f"{target}x"))
    return all(met)


def both_paths() -> bool:
    met = []
    for name in ("manipulation", "machiavelli", "house-rules", "dense", "large", "joker-rules"):
        positions = load(name)
        solvers = {"with": (ours, positions), "without": (without_sweep, positions)}
        first, second = by_turns(solvers), by_turns(solvers)
        # A p99 is one position's time, so each position gets the better of two.
        times = {path: list(map(min, first[path], second[path])) for path in solvers}
        print(f"{name}.jsonl, {len(positions)} positions")
        for path, spent in times.items():
            print(f"  {path + ' the sweep':19}{summary(spent)}")
        ratio = p99(times["with"]) / p99(times["without"])
        met.append(verdict(f"p99 at {ratio:.2f}", ratio <= 1.1, "1 at most, within 10%"))
    return all(met)


def strict_rules() -> bool:
    """Each key beside `free`, on positions with a joker on the table and never two in a meld."""
    free = Rules.preset("rummikub")
    positions = [
        position
        for position in load("rummikub") + load("joker-rules")
        if max((meld.count(free.joker) for meld in position.table), default=0) == 1
    ]
    print(f"{len(positions)} Rummikub positions with a joker on the table; times as of free rules")
    games = {
        name: [replace(position, rules=rules) for position in positions]
        for name, house in {"free": {}, **STRICT}.items()
        for rules in [free.with_house(house)]
    }
    met = []
    for path, solver in (("with", ours), ("without", without_sweep)):
        times = by_turns({name: (solver, each) for name, each in games.items()})
        for name in STRICT:
            ratio = sum(times[name]) / sum(times["free"])
            met.append(verdict(f"{name}, {path} the sweep: {ratio:.2f}", ratio <= 2, "2 at most"))
    return all(met)


def looping_runs() -> bool:
    games = {game: load("large", game) for game in ("rummikub", "manipulation")}
    times: dict[str, list[float]] = {game: [] for game in games}
    for _ in range(3):
        for game, positions in games.items():
            times[game] += [cpu_time(ours, position) for position in positions]
    print(f"large.jsonl, Manipulation\n  solve()          {summary(times['manipulation'])}")
    ratio = mean(times["manipulation"]) / mean(times["rummikub"])
    return verdict(f"{ratio:.2f} of Rummikub's mean", ratio <= 2, "2 at most")


def dealt_position(rng: random.Random, melds: int, hand: int) -> Position:
    """Random melds and a random hand from the largest deck."""
    rules, stock, table = LARGEST, LARGEST.deck, []
    for _ in range(melds * 20):
        size, rank = rng.choice([3, 3, 3, 4, 4, 5, 6]), rng.randint(1, rules.ranks)
        meld = in_order(rng.sample(rules.faces[rank - 1 :: rules.ranks], size))
        if rng.random() < 0.5 and rank + size <= rules.ranks + 1:
            meld = run_from(rng.randrange(rules.suits), rank, size, rules)
        meld = tuple(rules.joker if rng.random() < 0.005 else card for card in meld)
        if len(table) < melds and not without(meld, stock):
            table.append(meld)
            stock = without(stock, meld)
    return Position(rules=rules, table=tuple(table), hand=in_order(rng.sample(stock, hand)))


def largest_deck() -> bool:
    rng = random.Random(1)
    positions = [dealt_position(rng, rng.randint(10, 150), rng.randint(14, 60)) for _ in range(40)]
    times, unproved = [], 0
    for position in positions:
        began = time.process_time()
        unproved += solve(position).status != "optimal"
        times.append(time.process_time() - began)
    print("8 colours, 26 numbers, 4 copies, 4 jokers: 10 to 150 melds, 14 to 60 in the hand")
    print(f"  solve()          {summary(times)}; {unproved} of {len(times)} not proved best")
    peak = peak_memory([Puzzle(position=position).to_json_line() for position in positions])
    quick = verdict(f"median {median(times):.2f} s", median(times) < 1, "under 1 s")
    return verdict(f"{peak:.0f} MB at the peak", peak < 1000, "under 1 GB") and quick


def peak_memory(lines: Sequence[str]) -> float:
    """Megabytes that the command needs for these puzzles."""
    # A child's peak starts at its parent's size, so a small parent does the measuring.
    meter = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "batch.jsonl")
        path.write_text("\n".join(lines))
        command = [sys.executable, "-m", "analyzer", "solve", "--json", str(path)]
        peak = int(subprocess.check_output([sys.executable, "-c", meter, *command]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def batch_memory() -> bool:
    lines = (POSITIONS / "rummikub.jsonl").read_text().splitlines()
    small, large = (peak_memory(list(islice(cycle(lines), size))) for size in (1_000, 10_000))
    print(f"A batch: {small:.0f} MB for 1,000 puzzles, {large:.0f} MB for 10,000")
    return verdict(f"ratio {large / small:.3f}", large / small < 1.03, "1, within 3%")


def twist() -> bool:
    """Against classic Rummikub, both without the sweep."""
    games = [
        position for position, row in shared_positions.positions("twist") if "game" in row["name"]
    ]
    classics = load("rummikub")
    without_sweep(games[-1])  # its tables are made once
    # Five turns each, so that a change in the machine's speed falls on both alike.
    classic, twisted = [], []
    for part in range(5):
        classic += [cpu_time(without_sweep, position) for position in classics[part::5]]
        twisted += [cpu_time(without_sweep, position) for position in games[part::5]]
    proved = sum(solve(position).status == "optimal" for position in games)
    print(f"classic  {summary(classic)}\nTwist    {summary(twisted)}")
    ratio = mean(twisted) / mean(classic)
    print(f"Twist takes {ratio:.1f} times as long (target 4); {proved} of {len(games)} proved")
    return ratio <= 4 and proved == len(games)


def main() -> int:
    peer = Peer()
    engine.wait_for_sweep()
    ours(load("rummikub")[0])
    gc.freeze()  # or a collection of the libraries' objects falls on whichever solver is running
    parts: dict[str, Callable[[], bool]] = {
        "games": lambda: against_peer("rummikub", peer),
        "large": lambda: against_peer("large", peer),
        "paths": both_paths,
        "strict": strict_rules,
        "looping": looping_runs,
        "twist": twist,
        "deck": largest_deck,
        "batch": batch_memory,
    }
    met = [parts[name]() for name in sys.argv[1:] or parts]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
