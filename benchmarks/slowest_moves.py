"""The slowest move and hint under odd rules: python -m benchmarks.slowest_moves [GAMES]."""

import sys
from collections.abc import Iterator
from time import process_time

from analyzer import LEVELS, Game, Position, Rules, solve
from analyzer.game.draft import Draft
from analyzer.players.arena import new_game
from analyzer.players.registry import computer_move
from analyzer.rooms.assist import hint_in_game
from analyzer.solver.sweep import wait_for_sweep

TARGET = 3.0  # seconds of CPU time
RULES = [
    ("manipulation", {"min_meld": 4, "jokers": 4, "hand_size": 45}),
    ("manipulation", {"min_meld": 4, "jokers": 4, "must_play": False}),
    ("rummikub", {"copies": 4, "jokers": 4, "ace": "wrap", "hand_size": 30}),
    ("rummikub", {"suits": 6, "min_meld": 4, "jokers": 4, "hand_size": 25}),
    ("rummikub", {"suits": 6, "ranks": 4, "copies": 4, "min_meld": 6, "distinct_suits": False}),
    ("rummikub-classic", {"jokers": 4, "jokers_per_meld": 1, "max_play": 6}),
]


def hint_times(game: Game, level: str) -> Iterator[tuple[str, float]]:
    """For the seats of two of the levels: one that plays all it sees, and one that holds back."""
    view = game.view()
    for name, goal in (("hint", "most"), ("advice", "winning")) * (level in ("casual", "expert")):
        start = process_time()
        hint_in_game(Draft.start(view.position), view, goal)
        yield name, process_time() - start


def main(games: int = 1) -> int:
    position = Position.parse("r4 r5 r6", "r7")
    wait_for_sweep(), solve(position)  # loading is no part of a move
    worst = 0.0
    for name, house in RULES:
        slowest = dict.fromkeys((*LEVELS, "hint", "advice"), 0.0)
        for number in range(games):
            for pair in zip(LEVELS[:3], LEVELS[3:], strict=True):
                game = new_game(Rules.preset(name, house), pair, 0, 2 * number)
                while not game.is_over:
                    level, start = game.seats[game.turn].player, process_time()
                    move = computer_move(game)
                    slowest[level] = max(slowest[level], process_time() - start)
                    slowest |= {goal: max(slowest[goal], t) for goal, t in hint_times(game, level)}
                    game = game.after(move)
        worst = max(worst, *slowest.values())
        times = "  ".join(f"{level} {seconds:.2f}" for level, seconds in slowest.items())
        print(f"{name} {house}\n  {times}", flush=True)
    print(f"slowest: {worst:.2f} s (target under {TARGET:.0f} s)")
    return int(worst >= TARGET)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
