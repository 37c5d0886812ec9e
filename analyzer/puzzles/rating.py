"""Glicko-2 ratings, after Mark Glickman's description, and a puzzle's first estimate.

The `glicko2` package puts the rating where the deviation belongs in the volatility step, so the
few lines are here, and a test holds them to Glickman's worked example.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from analyzer.puzzles.puzzle import Puzzle

_SCALE = 400 / math.log(10)
_TAU = 0.5  # how fast the volatility may change
_LEAST_DEVIATION = 60  # so that a rating can always follow a player who improves


class Rating(NamedTuple):
    value: float = 1200
    deviation: float = 350
    volatility: float = 0.06

    def after(self, results: Sequence[tuple["Rating", float]]) -> "Rating":
        """One rating period. Each result is an opponent, and 1 for a win or 0 for a loss."""
        phi, information, gain = self.deviation / _SCALE, 1e-9, 0.0
        for other, score in results:
            weight = 1 / math.sqrt(1 + 3 * (other.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(weight * (other.value - self.value) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            gain += weight * (score - expected)
        volatility = _volatility(self.volatility, phi**2 + 1 / information, gain / information)
        variance = 1 / (1 / (phi**2 + volatility**2) + information)
        deviation = max(_SCALE * math.sqrt(variance), _LEAST_DEVIATION)
        return Rating(self.value + _SCALE * variance * gain, deviation, volatility)


def _volatility(old: float, variance: float, change: float) -> float:
    """The root of Glickman's equation, by bisection."""
    start = math.log(old**2)
    low, high = start - 10, start + 10
    for _ in range(50):
        x = (low + high) / 2
        spread = variance + math.exp(x)
        excess = math.exp(x) * (change**2 - spread) / (2 * spread**2) - (x - start) / _TAU**2
        low, high = (x, high) if excess > 0 else (low, x)
    return math.exp(low / 2)


def estimate(puzzle: Puzzle) -> Rating:
    """From the puzzle's level, the size of its solution, and how much there is to look at."""
    position, level = puzzle.position, puzzle.difficulty or 2
    played = puzzle.expect.get("cards_played", 3)
    clutter = len(position.table) + len(position.hand) / 2
    return Rating(round(450 + 260 * level + 20 * min(int(played), 10) + 12 * min(clutter, 25)), 300)
