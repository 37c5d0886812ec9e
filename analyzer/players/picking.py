"""Building a play card by card: which cards may come next, and whether it may end here."""

from collections.abc import Sequence

from analyzer.model.cards import Card, without
from analyzer.model.declaring import OPENINGS
from analyzer.model.position import Position
from analyzer.solver.solve import proved, solve
from analyzer.solver.sweep.counting import Judge, codes
from analyzer.solver.sweep.engine import kernel
from analyzer.solver.sweep.marks import NO_ANSWER


class Picker:
    """Exact: by the sweep, or by CP-SAT under rules that the sweep only bounds."""

    def __init__(self, position: Position) -> None:
        rules, self.position = position.rules, position
        self.judge = Judge(rules, () if position.must_open else position.table)
        limit = rules.manipulate_after_opening if position.must_open else rules.max_play
        self.sweeps = self.judge.is_fast and not (limit or rules.jokers_per_meld) and kernel()
        if position.must_open and OPENINGS not in rules.engines:
            self.sweeps = False
        self.picked: tuple[Card, ...] = ()
        self.next_cards = self._that_fit(position.hand)  # each is in a play with those picked
        self.may_end = False

    def pick(self, card: Card) -> None:
        self.picked += (card,)
        left = without(self.position.hand, self.picked)
        self.next_cards = self._that_fit([each for each in self.next_cards if each in left])
        self.may_end = self._can_play(self.picked, ())

    def _that_fit(self, cards: Sequence[Card]) -> tuple[Card, ...]:
        hand = self.position.hand
        plays = ((*self.picked, card) for card in dict.fromkeys(cards))
        return tuple(play[-1] for play in plays if self._can_play(play, without(hand, play)))

    def _can_play(self, due: tuple[Card, ...], optional: tuple[Card, ...]) -> bool:
        position, judge = self.position, self.judge
        if self.sweeps:
            points = position.rules.opening_points * position.must_open
            count = judge.swept(judge.table + codes(due), codes(optional), 0, 0, points)
            if count != NO_ANSWER:
                return count == 0
        keep = without(position.hand, due + optional)
        return bool(proved(solve(position, play=due, keep=keep)).played)
