"""Turns that did worse than the advice would have, judged only by what the player could see."""

from dataclasses import dataclass, replace
from math import log

from analyzer.game.view import View
from analyzer.players.evaluator.outlook import Value
from analyzer.players.expert.ranking import Option, Ranking, rank_turns
from analyzer.review.turns import ReviewedTurn
from analyzer.solver.program import Clock

_NOISE = 0.01  # in worth: the evaluator cannot tell turns apart that are closer
_SURE = 0.98  # a chance beyond this counts as this, or odds would have no bound


@dataclass(frozen=True)
class Slip:
    reviewed: ReviewedTurn
    view: View
    ranking: Ranking
    taken: Value  # of the turn that was made

    @property
    def better(self) -> Option:
        return self.ranking.options[0]

    @property
    def loss(self) -> float:
        """In worth, so in win chance and points together."""
        return self.better.value.worth - self.taken.worth

    @property
    def points_lost(self) -> float:
        return self.better.value.points - self.taken.points

    @property
    def weight(self) -> float:
        """How far it cut the player's odds of winning, as a logarithm."""
        return max(_log_odds(self.better.value.win_chance) - _log_odds(self.taken.win_chance), 0)


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SURE), _SURE)
    return log(chance / (1 - chance))


def slip_in(reviewed: ReviewedTurn, clock: Clock) -> Slip | None:
    turn = reviewed.turn
    view = turn.before.view(turn.seat)
    ranking = rank_turns(view, clock, [turn.played])
    taken = ranking.others[turn.played]
    if reviewed.missed_win and len(ranking.options[0].cards) < len(view.hand):
        # The win was there before a later draw of the same turn.
        win = Option(reviewed.position.hand, Value(1.0, max(taken.points, 0)))
        ranking, view = replace(ranking, options=[win]), replace(view, hand=win.cards)
    slip = Slip(reviewed, view, ranking, taken)
    is_advice = slip.better.cards == turn.played
    return slip if reviewed.missed_win or (slip.loss > _NOISE and not is_advice) else None
