"""The sweep and the fast path against CP-SAT alone: python -m benchmarks.cross_check [COUNT]."""

import sys
from math import inf
from unittest.mock import patch

from analyzer.model.position import Position
from analyzer.solver.solve import solve
from analyzer.solver.sweep import counting, engine, max_cards, wait_for_sweep
from tests.sweep.in_range import position_in_range, strict_position


def figures(position: Position) -> tuple[int, int, int]:
    play = solve(position, time_limit=inf)
    return play.cards_played, play.points, play.melds_kept


def main(count: int = 10_000, first_seed: int = 1_000_000) -> int:
    wait_for_sweep()
    wrong = 0
    with patch.object(counting, "_by_cp_sat", wraps=counting._by_cp_sat) as fallback:
        for seed in range(first_seed, first_seed + count):
            position = (strict_position if seed % 2 else position_in_range)(seed)
            swept = max_cards(position, inf), *figures(position)
            with patch.object(engine, "_kernel", None):
                solved = figures(position)
            if swept != (solved[0], *solved):
                wrong += 1
                print(f"seed {seed}: sweep {swept}, CP-SAT {solved}: {position}", flush=True)
    print(f"{count:,} positions, {wrong} differ; {fallback.call_count} were left to CP-SAT")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
