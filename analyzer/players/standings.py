"""Win rates with their intervals, and ratings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import log10, sqrt
from statistics import NormalDist, fmean

from analyzer.game.game import Game

_Z = NormalDist().inv_cdf(0.975)
MEAN_RATING = 1500


@dataclass(frozen=True)
class Standings:
    """Each tuple is in the order of the players, but for `winners`."""

    winners: tuple[int | None, ...]  # by game; each deal has as many games in a row as seats
    points: tuple[int, ...]
    turns: tuple[int, ...]
    plays: tuple[int, ...]  # the turns in which the player laid cards down

    @property
    def games(self) -> int:
        return len(self.winners)

    @property
    def wins(self) -> tuple[int, ...]:
        return tuple(map(self.winners.count, range(len(self.points))))

    @property
    def draws(self) -> int:
        return self.winners.count(None)

    def interval(self, player: int) -> tuple[float, float]:
        """The 95% Wilson interval of a win rate, with the deal as the unit of chance."""
        rate, seats = self.wins[player] / self.games, len(self.points)
        deals = (self.winners[at : at + seats] for at in range(0, self.games, seats))
        spread = sum((deal.count(player) - rate * len(deal)) ** 2 for deal in deals)
        # As many independent games as would spread alike. The added terms make that one game a
        # deal where nothing varied yet, as at 0% and 100%.
        games = self.games * (self.games * rate * (1 - rate) + 1) / (spread + seats)
        middle = (rate * games + _Z**2 / 2) / (games + _Z**2)
        half = _Z * sqrt(games * rate * (1 - rate) + _Z**2 / 4) / (games + _Z**2)
        return max(middle - half, 0.0), min(middle + half, 1.0)


def standings(games: Iterable[Game], players: int) -> Standings:
    """The tally of the games from `play_games`."""
    winners: list[int | None] = []
    points, turns, plays = [0] * players, [0] * players, [0] * players
    for number, game in enumerate(games):
        player = [(seat + number) % players for seat in range(players)]
        winners.append(None if game.winner is None else player[game.winner])
        for seat, score in enumerate(game.totals):
            points[player[seat]] += score
        for event in game.state.history:
            goes_on = event.kind == "draw" and game.rules.draw == "until_playable"
            turns[player[event.seat]] += not goes_on
            plays[player[event.seat]] += event.kind == "play"
    return Standings(tuple(winners), tuple(points), tuple(turns), tuple(plays))


@dataclass(frozen=True)
class RoundRobin:
    matches: Mapping[tuple[int, int], Standings]  # by the two players' places, the lower first

    @property
    def ratings(self) -> tuple[int, ...]:
        """By player: Bradley-Terry strengths on Elo's scale, where 400 points are ten to one."""
        count = 1 + max(second for _, second in self.matches)
        scores = [0.0] * count
        for pair, match in self.matches.items():
            for player, wins in zip(pair, match.wins, strict=True):
                scores[player] += wins + (match.draws + 1) / 2  # one more draw keeps it finite
        strengths = [1.0] * count
        for _ in range(100_000):
            expected = [0.0] * count
            for pair, match in self.matches.items():
                for player in pair:
                    share = strengths[player] / (strengths[pair[0]] + strengths[pair[1]])
                    expected[player] += (match.games + 1) * share
            ratios = [score / due for score, due in zip(scores, expected, strict=True)]
            strengths = [s * sqrt(ratio) for s, ratio in zip(strengths, ratios, strict=True)]
            if max(ratios) - min(ratios) < 1e-8:
                break
        points = [400 * log10(strength) for strength in strengths]
        return tuple(round(MEAN_RATING + each - fmean(points)) for each in points)
