"""How many melds lie broken at the worst moment of a play: python -m benchmarks.steps."""

import sys
from statistics import fmean
from time import process_time

from analyzer import solve, steps_of
from analyzer.explain.step import parts_of
from analyzer.puzzles.library import matching

TARGET = 1.7


def main() -> int:
    positions = [puzzle.position for puzzle in matching("rummikub", 5) if not puzzle.rival]
    means = []
    for name, options in (("best", {}), ("simplest", {"simplest": True})):
        start = process_time()
        plays = [solve(position, **options) for position in positions]
        solved = process_time()
        steps = [steps_of(play) for play in plays]
        means.append(fmean(max(len(step.broken) for step in each) for each in steps))
        parts = fmean(len(parts_of(p, each)) for p, each in zip(positions, steps, strict=True))
        print(
            f"{name:9}{len(plays)} level-5 Rummikub puzzles: {means[-1]:.2f} broken at worst "
            f"(target {TARGET}), {fmean(map(len, steps)):.1f} steps in {parts:.1f} parts; "
            f"{(solved - start) / len(plays) * 1e3:.0f} ms to solve, "
            f"{(process_time() - solved) / len(plays) * 1e3:.0f} ms for the steps"
        )
    return int(max(means) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
