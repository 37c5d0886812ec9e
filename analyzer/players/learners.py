"""The levels below `strong`. Each plays all that it sees, and misses what lies deeper."""

from dataclasses import dataclass

from analyzer.game.moves import Move
from analyzer.game.view import View
from analyzer.players.hurry import SECONDS, best_play
from analyzer.players.ideas import DEEP, MIDDLING, SIMPLE, Skill, table_seen
from analyzer.solver.solve import smallest_play


@dataclass(frozen=True)
class Learner:
    skills: tuple[Skill, ...]
    depth: int = 0  # if set, it also sees the best play where that breaks no more melds than this

    def choose(self, view: View) -> Move:
        position, seconds = view.position, SECONDS / 4
        if self.depth:
            best = best_play(position, 2 * seconds)
            if not best.played:
                return view.draw_or_pass
            if len(position.table) - best.melds_kept <= self.depth:
                return Move.play(best.table)
        if table := table_seen(position, self.skills):
            return Move.play(table)
        if view.rules.must_play:
            play = smallest_play(position, seconds)
            if not play.played and play.status != "optimal":
                play = best_play(position, seconds)
            if play.played:
                return Move.play(play.table)
        return view.draw_or_pass


BEGINNER, EASY, CASUAL = Learner(SIMPLE), Learner(MIDDLING), Learner(DEEP, depth=1)
