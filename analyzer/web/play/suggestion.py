"""The level that the lobby suggests, from the visitor's latest games."""

from functools import lru_cache

from analyzer.api.service import Service
from analyzer.model.errors import RummyError
from analyzer.players.ladder import Suggestion, suggest
from analyzer.web.visitor import ask, own_games

_GAMES_READ = 8


def suggested_level() -> Suggestion | None:
    try:
        solo = [game for game in own_games() if not game.shared][:_GAMES_READ]
        return _from_games(tuple((game.id, game.updated) for game in solo)) if solo else None
    except RummyError:  # the list of saved games says why
        return None


@lru_cache(maxsize=2000)
def _from_games(saved: tuple[tuple[str, float], ...]) -> Suggestion | None:
    """With the times in the key, the games are read again only when one has changed."""
    return suggest(ask(Service.games, [id for id, _ in saved]))
