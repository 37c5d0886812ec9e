"""Whole commands, start-up included: reviewing a game and generating puzzles."""

import subprocess
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path

from analyzer.game.game import Game
from analyzer.game.records import write_record
from analyzer.model.rules import PRESETS
from analyzer.players.arena import new_game
from analyzer.players.registry import play_out
from analyzer.puzzles.generate import LEVELS
from benchmarks.report import verdict


def seconds(*args: object) -> float:
    began = time.perf_counter()
    command = [sys.executable, "-m", "analyzer", *map(str, args)]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


def count_turns(game: Game) -> int:
    return sum(1 for round in game.rounds for _ in round.turns())


def reviews() -> bool:
    print("review: five games of 60 to 80 turns each, easy against strong")
    met = []
    for name in ("rummikub", "machiavelli"):
        games = (play_out(new_game(PRESETS[name], ("easy", "strong"), 1, n)) for n in count())
        times = []
        with tempfile.TemporaryDirectory() as folder:
            for game in islice((game for game in games if 60 <= count_turns(game) <= 80), 5):
                (path := Path(folder, "game.json")).write_text(write_record(game))
                times.append(seconds("review", path))
        met.append(verdict(f"{name}: the slowest took {max(times):.1f} s", max(times) < 15, "15 s"))
    return all(met)


def puzzles() -> bool:
    print("generate: five puzzles, at each level with two seeds")
    met = []
    for name in PRESETS:
        slowest = max(
            seconds("generate", "--rules", name, "--count=5", "--seed", seed, "--difficulty", level)
            for level in LEVELS
            for seed in (11, 12)
        )
        met.append(verdict(f"{name}: the slowest took {slowest:.1f} s", slowest < 10, "10 s"))
    return all(met)


if __name__ == "__main__":
    sys.exit(0 if all([reviews(), puzzles()]) else 1)
