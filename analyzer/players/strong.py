"""The player that always lays down as many cards as it can."""

from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.players.hurry import best_play


class Strong:
    def choose(self, view: View) -> Move:
        play = best_play(view.position)
        return Move.play(play.table) if play.cards_played else view.draw_or_pass
