"""A player's result, split into the deal, the draws, their own choices and the others' choices."""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from analyzer.language import say
from analyzer.review.chances import Chances

_CLEAR = 0.1  # by so much one cause must outweigh the other, to be called the main one


class Swing(NamedTuple):
    """What took one seat's chance from an even share to the result. They add up to that."""

    deal: float
    draws: float
    own_choices: float  # never above 0, since no choice beats the advice
    other_choices: float  # never below 0

    @property
    def luck(self) -> float:
        return self.deal + self.draws

    def percents(self) -> tuple[int, int, int]:
        """Luck, own choices and the others' choices, rounded so that they still add up."""
        own, others = round(100 * self.own_choices), round(100 * self.other_choices)
        return round(100 * sum(self)) - own - others, own, others


def swings(dealt: Chances, result: Chances, weights: Sequence[float]) -> list[Swing]:
    """By seat. `weights` has how far each seat's slips cut its odds, as a logarithm."""
    seats, found = range(len(dealt)), []
    for seat in seats:

        def chance(own: bool, others: bool, seat: int = seat) -> float:
            """With just these players' slips."""
            counts = [own if other == seat else others for other in seats]
            odds = [max(dealt[s], 1e-3) * exp(-min(weights[s], 50) * counts[s]) for s in seats]
            return odds[seat] / sum(odds)

        # The mean of counting the player's own slips first, and of counting them last.
        own = sum(chance(True, others) - chance(False, others) for others in (False, True)) / 2
        others = chance(True, True) - chance(False, False) - own
        draws = result[seat] - dealt[seat] - own - others
        found.append(Swing(dealt[seat] - 1 / len(seats), draws, own, others))
    return found


def verdict_on(name: str, swing: Swing) -> str:
    """Why this player lost. It names the larger of the two figures that are shown beside it."""
    luck, own, _ = (figure / 100 for figure in swing.percents())
    if own <= luck - _CLEAR or (own < 0 <= luck):
        return say("{name} lost this round mainly by choices, not by luck.", name=name)
    if luck <= own - _CLEAR or own == 0:
        return say("{name} lost this round mainly by luck.", name=name)
    return say("{name} lost this round by luck and by choices, about equally.", name=name)
