"""Which level a person should try next."""

from collections.abc import Sequence
from typing import NamedTuple

from analyzer.game.game import Game
from analyzer.game.seats import HUMAN
from analyzer.language import say, say_n
from analyzer.players.registry import LEVELS, say_level

RECENT = 5  # rounds


class Suggestion(NamedTuple):
    level: str
    against: str  # the level that was played last
    wins: int
    rounds: int

    @property
    def text(self) -> str:
        level, against = say_level(self.level), say_level(self.against)
        if self.rounds > 1:
            how = say_n(
                "you won {wins} of your last {count} round against {level}",
                "you won {wins} of your last {count} rounds against {level}",
                self.rounds,
                wins=self.wins,
                level=against,
            )
        elif self.wins:
            how = say("you won your last round against {level}", level=against)
        else:
            how = say("you did not win your last round against {level}", level=against)
        if self.level == self.against:
            return say("Stay with {level}: {because}.", level=level, because=how)
        return say("Try {level}: {because}.", level=level, because=how)


def suggest(games: Sequence[Game]) -> Suggestion | None:
    """From one person's games, the latest first: a step up or down from the level played last."""
    results = [
        (level, round.state.winner == game.human, 1 / len(game.seats))
        for game in games
        if (level := _level_of(game))
        for round in reversed(game.rounds)
        if round.state.is_over
    ]
    if not results:
        return None
    last = results[0][0]
    recent = [(won, share) for level, won, share in results if level == last][:RECENT]
    wins = sum(won for won, _ in recent)
    lead = wins - sum(share for _, share in recent)  # over an equal player's share of the wins
    step = (lead >= 1) - (lead <= -1)
    level = LEVELS[min(max(LEVELS.index(last) + step, 0), len(LEVELS) - 1)]
    return Suggestion(level, last, wins, len(recent))


def _level_of(game: Game) -> str | None:
    """If one person plays against computers of one level."""
    others = [seat.player for seat in game.seats if seat.player != HUMAN]
    is_solo = len(others) == len(game.seats) - 1 and len(set(others)) == 1
    return others[0] if is_solo and others[0] in LEVELS else None
