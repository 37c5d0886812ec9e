"""The expert's time for a move, layout included: python -m benchmarks.expert [GAMES]."""

import sys
from statistics import median, quantiles
from time import perf_counter

from analyzer.model.rules import Rules
from analyzer.players.arena import new_game
from analyzer.players.registry import computer_move
from analyzer.solver.sweep import wait_for_sweep

TARGET = 1.0  # seconds, at p95
MATCHES = [
    ("rummikub", ["expert", "strong"]),
    ("rummikub", ["expert", "hoarder"]),
    ("rummikub", ["expert", "strong", "strong", "strong"]),
    ("machiavelli", ["expert", "strong"]),
    ("manipulation", ["expert", "strong"]),
]


def move_times(rules: Rules, players: list[str], games: int) -> list[float]:
    times = []
    for number in range(games):
        game = new_game(rules, players, 0, number)
        while not game.is_over:
            start = perf_counter()
            move = computer_move(game)
            if game.seats[game.state.seat].player == "expert":
                times.append(perf_counter() - start)
            game = game.after(move)
    return times


def main(games: int = 20) -> int:
    wait_for_sweep()  # compiling is no part of a move
    worst = 0.0
    for name, players in MATCHES:
        times = move_times(Rules.preset(name), players, games)
        p95 = quantiles(times, n=20)[-1]
        worst = max(worst, p95)
        print(
            f"{name:13}{','.join(players):28}{len(times):5} moves  "
            f"median {median(times) * 1e3:5.1f} ms  p95 {p95 * 1e3:5.0f} ms  "
            f"slowest {max(times) * 1e3:5.0f} ms"
        )
    print(f"worst p95: {worst:.2f} s (target under {TARGET:.0f} s)")
    return int(worst >= TARGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
