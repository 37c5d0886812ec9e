"""Steps a second of the PettingZoo environment: python -m benchmarks.environment [ROUNDS]."""

import sys
from random import Random
from time import process_time

from analyzer import Position, solve
from analyzer.rl import env
from analyzer.solver.sweep import wait_for_sweep


def main(rounds: int = 10) -> int:
    position = Position.parse("r4 r5 r6", "r7")
    wait_for_sweep(), solve(position)  # loading is no part of a step
    for name in ("rummikub", "machiavelli", "manipulation"):
        table, random, steps, layouts, start = env(name), Random(0), 0, 0.0, process_time()
        for seed in range(rounds):
            table.reset(seed=seed)
            while not (last := table.last())[2]:
                action, before = random.choice(last[0]["action_mask"].nonzero()[0]), process_time()
                table.step(action)
                steps += 1
                layouts += (process_time() - before) * (action == len(table.unwrapped.cards))
        spent = process_time() - start
        print(f"{name:13}{steps / spent:6.0f} steps a second, {layouts / spent:.0%} in laying down")
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
