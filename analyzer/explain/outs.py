"""The unseen cards that would help."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from analyzer.explain.question import OutOfTimeError, Question
from analyzer.model.cards import Card, without
from analyzer.model.errors import SolverError
from analyzer.model.notation.speech import say_count
from analyzer.model.position import Position
from analyzer.solver.play import Play
from analyzer.solver.program import Clock

Count = Callable[[Position, float], int]  # the most cards, within a time limit
_GRACE = 0.1  # CP-SAT may stop this many seconds before its limit


class Out(NamedTuple):
    card: Card
    copies: int  # unseen
    cards_played: int  # with it in the hand
    wins: bool
    size: int  # of that play, in what the objective counts


@dataclass(frozen=True)
class Outs:
    """Each unseen card is as likely to be drawn as any other, for all that the player knows."""

    question: Question
    best: Play  # as the hand is now
    unseen: int
    cards: tuple[Out, ...] = ()  # those that allow a play, or a larger one than now
    proved: bool = True  # or else time ran out, and there may be more

    @property
    def chance(self) -> float:
        return sum(out.copies for out in self.cards) / (self.unseen or 1)

    @property
    def win_chance(self) -> float:
        return sum(out.copies for out in self.cards if out.wins) / (self.unseen or 1)

    def by_goal(self) -> dict[str, list[Out]]:
        """The outs under "to win", "to play 4" and the like, the best first."""
        verb = "shed" if self.question.objective == "points" else "play"
        groups: dict[str, list[Out]] = {}
        for out in sorted(self.cards, key=lambda out: (not out.wins, -out.size)):
            groups.setdefault("to win" if out.wins else f"to {verb} {out.size}", []).append(out)
        return groups

    @property
    def text(self) -> str:
        noun, goal = self.question.position.rules.noun, "a play"
        if self.best.goes_out:
            return f"No other {noun} is needed: the best play goes out."
        if self.best.played:
            goal = "a larger play" if self.question.objective == "cards" else "more points"
        goal += " with these pins" * self.question.is_pinned
        late = " The time limit came first, so this is not proved: there may be more."
        if not self.cards:
            none = f"No unseen {noun} would allow {goal}."
            return none if self.proved else f"No out has been found.{late}"
        helpful = sum(out.copies for out in self.cards)
        text = f"{helpful} of {say_count(self.unseen, f'unseen {noun}')} ({self.chance:.0%})"
        winning = sum(out.copies for out in self.cards if out.wins)
        wins = f", and {winning} ({self.win_chance:.0%}) a win" if winning else ""
        return f"{text} would allow {goal}{wins}.{late * (not self.proved)}"


def find_outs(question: Question, best: Play, clock: Clock, count: Count | None = None) -> Outs:
    """`count` may be the sweep's `max_cards`, which pays where it is compiled already."""
    question = replace(question, position=best.start)
    unseen, found = Counter(best.position.unseen), list[Out]()
    outs = Outs(question, best, unseen.total())
    if best.goes_out:
        return outs
    if best.status != "optimal":
        return replace(outs, proved=False)
    for card, copies in unseen.items():
        try:
            cards, size = _best_size(question.after_drawing(card), clock, count)
        except SolverError as error:
            if clock.left > _GRACE and not isinstance(error, OutOfTimeError):
                raise
            return replace(outs, cards=tuple(found), proved=False)
        if (size, cards * (not best.played)) > (question.size(best), 0):
            found.append(Out(card, copies, cards, cards > len(best.position.hand), size))
    return replace(outs, cards=tuple(found))


def _best_size(question: Question, clock: Clock, count: Count | None) -> tuple[int, int]:
    position = question.position
    if (
        count
        and clock.left
        and not (question.play or question.leave or question.objective == "points")
    ):
        cards = count(replace(position, hand=without(position.hand, question.keep)), clock.left)
        return cards, cards
    play = question.best(clock)
    return play.cards_played, question.size(play)
