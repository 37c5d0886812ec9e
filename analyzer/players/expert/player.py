"""The expert makes the turn that the evaluator ranks first."""

from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.players.expert.ranking import Option, rank_turns
from analyzer.players.hurry import best_play, laid_out, start_move
from analyzer.solver.program import Clock


class Expert:
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def choose(self, view: View) -> Move:
        clock = start_move(view.rules)
        for option in rank_turns(view, clock).options:
            if move := move_of(option, view, clock):
                return move
        play = best_play(view.position, clock.left)
        return Move.play(play.table) if play.played else view.draw_or_pass


def move_of(option: Option, view: View, clock: Clock) -> Move | None:
    """CP-SAT lays the cards out. None if it cannot in time."""
    if not option.cards:
        return view.draw_or_pass
    play = option.play or laid_out(view.position, option.cards, clock)
    return Move.play(play.table) if play.played else None
