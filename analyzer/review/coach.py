"""A round as a coach sees it: the chances, how luck and choices moved them, and the lessons."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random
from statistics import fmean
from typing import NamedTuple

from analyzer.game.game import Game
from analyzer.review.chances import after_turn, as_playout, chances_in, win_chances
from analyzer.review.lessons import Lesson, costliest, lesson_of, plays_what_it_sees
from analyzer.review.turns import ReviewedTurn, review_round
from analyzer.solver.sweep import max_cards
from analyzer.solver.sweep.engine import wait_for_sweep

_DRAWS, _SLOW_DRAWS = 24, 3  # tried for a turn that draws, with the sweep and without it


class Swing(NamedTuple):
    """What took one seat's chance from an even share to the result. They add up to that."""

    deal: float
    draws: float
    own_choices: float
    other_choices: float

    @property
    def luck(self) -> float:
        return self.deal + self.draws


@dataclass
class Coaching:
    """`Coaching.of` is quick and has the turns and the chances. `study` adds the rest."""

    game: Game
    round: int
    turns: list[ReviewedTurn]
    chances: list[tuple[float, ...]]  # before each turn, and then after the last
    _effects: list[list[float]] = field(default_factory=list)  # of each turn's choice, by seat
    _lessons: list[Lesson] = field(default_factory=list)
    _candid: dict[int, bool] = field(default_factory=dict)

    @staticmethod
    def of(game: Game, round: int) -> "Coaching":
        wait_for_sweep()
        turns = list(review_round(game, round, max_cards))
        states = [*(turn.turn.before for turn in turns), game.rounds[round - 1].state]
        return Coaching(game, round, turns, list(map(win_chances, states)))

    @property
    def is_studied(self) -> bool:
        return len(self._effects) == len(self.turns)

    def study(self) -> Iterator[int]:
        """Gives the number of each turn that it has done. It may be stopped and begun again."""
        end = self.game.rounds[self.round - 1].state
        while not self.is_studied:
            turn = self.turns[len(self._effects)]
            seat, own = turn.turn.seat, [t for t in self.turns if t.turn.seat == turn.turn.seat]
            if seat not in self._candid:
                self._candid[seat] = plays_what_it_sees(own)
            is_last = end.is_over and end.winner != seat and turn is own[-1]
            lesson, effect = lesson_of(turn, self._candid[seat], is_last), _effect_of_choice(turn)
            self._lessons += [lesson] if lesson else []
            self._effects.append(effect)
            yield turn.turn.number

    @property
    def lessons(self) -> list[Lesson]:
        """The costliest first."""
        return costliest(self._lessons)

    def swing(self, seat: int) -> Swing:
        round, seats = self.game.rounds[self.round - 1], len(self.game.seats)
        dealt = win_chances(round.deal.start(self.game.rules, seats))[seat]
        own, others = (
            sum(
                effect[seat]
                for turn, effect in zip(self.turns, self._effects, strict=False)
                if (turn.turn.seat == seat) == is_own
            )
            for is_own in (True, False)
        )
        draws = self.chances[-1][seat] - dealt - own - others
        return Swing(dealt - 1 / seats, draws, own, others)

    def verdict(self, seat: int) -> str:
        """On a player who has lost and has no lesson; empty for any other."""
        end = self.game.rounds[self.round - 1].state
        if end.winner in (None, seat) or any(lesson.seat == seat for lesson in self.lessons):
            return ""
        name = self.game.seats[seat].name
        if self.swing(seat).luck < 0:
            return f"{name} lost this round by luck: no choice cost more than the estimate's noise."
        return f"No single choice of {name}'s cost more than the estimate's noise."


def _effect_of_choice(turn: ReviewedTurn) -> list[float]:
    """By seat: how far the move took the chances, with any card drawn taken as an average one."""
    state = turn.turn.before
    before, after = win_chances(state), list(win_chances(turn.turn.after))
    if turn.turn.after.history[-1].drawn:
        round, rng = as_playout(state), Random(turn.turn.number)
        count = min(_DRAWS if round.judge.is_fast else _SLOW_DRAWS, len(round.stock))
        stocks = ([*round.stock[1:], code] for code in rng.sample(round.stock, count))
        tried = [chances_in(after_turn(replace(round, stock=stock), ())) for stock in stocks]
        after = list(map(fmean, zip(*tried, strict=True)))
    return [now - then for now, then in zip(after, before, strict=True)]
