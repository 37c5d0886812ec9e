"""The player that always lays down as many cards as it can."""

from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.solver.solve import proved, solve


class Strong:
    def choose(self, view: View) -> Move:
        play = proved(solve(view.position, repeatable=True))
        return Move.play(play.table) if play.cards_played else view.draw_or_pass
