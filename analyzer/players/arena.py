"""Computer players against each other, each deal from every seat."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist

from analyzer.game.game import Game, Seat
from analyzer.model.rules import Rules
from analyzer.players.registry import make_player, play_out
from analyzer.players.workers import map_in_order

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Standings:
    """Each tuple is in the order of the players."""

    games: int
    wins: tuple[int, ...]
    points: tuple[int, ...]

    @property
    def draws(self) -> int:
        return self.games - sum(self.wins)

    def interval(self, player: int) -> tuple[float, float]:
        """The 95% Wilson interval of a win rate, which stays sound near 0% and 100%."""
        wins, games = self.wins[player], self.games
        middle = (wins + _Z**2 / 2) / (games + _Z**2)
        half = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4) / (games + _Z**2)
        return max(middle - half, 0.0), min(middle + half, 1.0)


def new_game(rules: Rules, players: Sequence[str], seed: int, number: int) -> Game:
    """Game `number`, from 0. The players move up one seat a game, then there is a new deal."""
    deal, shift = divmod(number, len(players))
    seats = [Seat(f"{player} {place}", player) for place, player in enumerate(players, 1)]
    return Game.new(
        rules.with_house({"rounds": 1}),
        seats[shift:] + seats[:shift],
        Random(f"arena {seed} {deal}").getrandbits(48),
    )


def play_games(
    rules: Rules, players: Sequence[str], games: int, seed: int, jobs: int = 1
) -> Iterator[Game]:
    """The finished games in order, which are the same for any number of jobs."""
    for name in players:
        make_player(name)  # a misspelt name fails here, before any process starts
    new_game(rules, players, seed, 0)
    fresh = (new_game(rules, players, seed, number) for number in range(games))
    return map_in_order(play_out, fresh, max(min(jobs, games), 1))


def standings(games: Iterable[Game], players: int) -> Standings:
    """The tally of the games from `play_games`."""
    wins, points, count = [0] * players, [0] * players, 0
    for game in games:
        for seat, score in enumerate(game.totals):
            player = (seat + count) % players
            wins[player] += game.winner == seat
            points[player] += score
        count += 1
    return Standings(count, tuple(wins), tuple(points))
