"""What a computer player is."""

from typing import Protocol

from analyzer.game.moves import Move
from analyzer.game.view import View


class Player(Protocol):
    """Made from a seed, and asked for a move in each of its turns.

    A built-in player gives the same move for a seed and a view, whatever was asked before: a saved
    game is resumed with new players, and its seed still has to reproduce it. So it lays out its
    cards with `repeatable` solves. docs/expert.md has the two exceptions.
    """

    def choose(self, view: View) -> Move: ...
