"""What Review says of whole games, and its time: python -m benchmarks.coach [GAMES]."""

import sys
from collections import Counter
from time import perf_counter

from analyzer.model.rules import Rules
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.review.chances import round_chances
from analyzer.review.coach import study
from analyzer.solver.sweep import wait_for_sweep

SEED = 31337
TARGET = 0.8  # the share of losses to the expert that get a lesson


def main(games: int = 50) -> int:
    wait_for_sweep()
    rules, missed = Rules.preset("rummikub"), False
    for level in ("strong", "hard", "easy"):
        counts, kinds, slowest = Counter[str](), Counter[str](), [0.0, 0.0]
        for number in range(games):
            game = play_out(new_game(rules, [level, "expert"], SEED, number))
            seat, start = -number % 2, perf_counter()
            round_chances(game, 1)
            drawn = perf_counter()
            coaching = study(game, 1)
            slowest = [max(slowest[0], drawn - start), max(slowest[1], perf_counter() - drawn)]
            own = [lesson.kind for lesson in coaching.lessons if lesson.seat == seat]
            counts["expert"] += len(coaching.lessons) - len(own)
            if game.state.winner == 1 - seat:
                swing = coaching.swings[seat]
                counts.update(losses=1, taught=bool(own), luck=swing.luck < swing.own_choices)
                kinds.update(own)
        print(
            f"{level} lost {counts['losses']} of {games} to expert: {counts['taught']} got a "
            f"lesson, and luck was the larger cause in {counts['luck']}\n"
            f"  lessons {dict(kinds.most_common())}; for the expert {counts['expert']}\n"
            f"  slowest graph {slowest[0]:.2f} s, slowest study {slowest[1]:.2f} s",
            flush=True,
        )
        missed |= counts["expert"] > 0
        missed |= level == "strong" and counts["taught"] < TARGET * counts["losses"]
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
