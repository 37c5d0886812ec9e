"""Each level's slowest move under odd rules: python -m benchmarks.slowest_moves [GAMES]."""

import sys
from time import process_time

from analyzer import LEVELS, Position, Rules, max_cards, solve
from analyzer.players.arena import new_game
from analyzer.players.registry import computer_move

TARGET = 2.0  # seconds of CPU time
RULES = [
    ("manipulation", {"min_meld": 4, "jokers": 4, "must_play": False}),
    ("rummikub", {"copies": 4, "jokers": 4, "ace": "wrap", "hand_size": 30}),
    ("rummikub", {"suits": 6, "min_meld": 4, "jokers": 4, "hand_size": 25}),
    ("rummikub", {"suits": 6, "ranks": 4, "copies": 4, "min_meld": 6, "distinct_suits": False}),
    ("rummikub-classic", {"jokers": 4, "jokers_per_meld": 1, "max_play": 6}),
]


def main(games: int = 1) -> int:
    position = Position.parse("r4 r5 r6", "r7")
    max_cards(position), solve(position)  # loading is no part of a move
    worst = 0.0
    for name, house in RULES:
        slowest = dict.fromkeys(LEVELS, 0.0)
        for number in range(games):
            for pair in zip(LEVELS[:3], LEVELS[3:], strict=True):
                game = new_game(Rules.preset(name, house), pair, 0, 2 * number)
                while not game.is_over:
                    level, start = game.seats[game.turn].player, process_time()
                    move = computer_move(game)
                    slowest[level] = max(slowest[level], process_time() - start)
                    game = game.after(move)
        worst = max(worst, *slowest.values())
        times = "  ".join(f"{level} {seconds:.2f}" for level, seconds in slowest.items())
        print(f"{name} {house}\n  {times}", flush=True)
    print(f"slowest: {worst:.2f} s (target under {TARGET:.0f} s)")
    return int(worst >= TARGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
