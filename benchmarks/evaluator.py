"""The expert's results, and how true the win chance is: python -m benchmarks.evaluator."""

import argparse
import sys
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

from analyzer.model.rules import Rules
from analyzer.players.workers import map_in_order
from analyzer.review.chances import win_chances
from benchmarks.quick_arena import states

SEED = 31337  # neither fitting nor tuning uses it
MOST_GAP = 0.1  # between the mean win chance in the second half of games, and the share won


class Match(NamedTuple):
    players: tuple[str, ...]
    wins: float = 0  # the least share for the first player
    points: float | None = None
    game: str = "rummikub"
    house: tuple[tuple[str, int], ...] = ()
    checks_chance: bool = False


MATCHES = {
    "three-hard": Match(("expert", "hard", "hard", "hard"), 0.5, 20),
    "capped": Match(("expert", "hard"), 0.58, house=(("max_play", 6),)),
    "strong": Match(("expert", "strong"), 0.99, checks_chance=True),
    "three-strong": Match(("expert", "strong", "strong", "strong"), 0.66),
    "hoarder": Match(("expert", "hoarder"), 0.96),
    "machiavelli": Match(("expert", "strong"), 0.99, game="machiavelli"),
    "manipulation": Match(("expert", "strong"), 0.5, game="manipulation"),
    "hard-strong": Match(("hard", "strong"), checks_chance=True),
    "strong-strong": Match(("strong", "strong"), checks_chance=True),
    "three-thumbs": Match(("expert", *["rules of thumb"] * 3), 0.25),
    "thumb": Match(("expert", "rules of thumb"), 0.5),
}


def play(match: Match, seed: int, number: int) -> tuple[bool, int, float]:
    """For the first player: a win, the score, and the mean chance over the second half."""
    rules, seat = Rules.preset(match.game, dict(match.house)), -number % len(match.players)
    *before, end = states(rules, match.players, seed, number)
    late = win_chances(before[len(before) // 2 :: 3], 60) if match.checks_chance else []
    return end.winner == seat, end.scores[seat], fmean([each[seat] for each in late] or [0])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", default=MATCHES, help=", ".join(MATCHES))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--jobs", type=int, default=2)
    args, missed = parser.parse_args(), 0
    for name in args.matches:
        match, games = MATCHES[name], range(args.games)
        results = map_in_order(partial(play, match, args.seed), games, args.jobs)
        wins, points, chances = zip(*results, strict=True)
        error = 1.96 / args.games**0.5
        is_met = fmean(wins) >= match.wins and fmean(points) >= (match.points or -1000)
        line = (
            f"{name:14}{args.games} games  wins {fmean(wins):.1%} ± {error * stdev(wins):.1%}  "
            f"points {fmean(points):+.1f} ± {error * stdev(points):.1f}"
        )
        if match.checks_chance:
            line += f"  mean chance in the second half {fmean(chances):.1%}"
            is_met &= abs(fmean(chances) - fmean(wins)) <= MOST_GAP
        print(line + "  MISSED" * (not is_met), flush=True)
        missed += not is_met
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
