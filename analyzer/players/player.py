"""What a computer player is."""

from typing import Protocol

from analyzer.game.moves import Move
from analyzer.game.view import View


class Player(Protocol):
    """Made from a seed, by the registry.

    The same seed and view must give the same move, whatever was asked before: a saved game is
    resumed with new players, and its seed still has to reproduce it. So a player lays out its
    cards with `repeatable` solves. docs/expert.md has the two exceptions.
    """

    def choose(self, view: View) -> Move: ...
