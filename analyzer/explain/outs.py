"""The unseen cards that would help."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from analyzer.explain.draws import larger_plays
from analyzer.explain.question import Question
from analyzer.language import say, say_n, sentences
from analyzer.model.cards import Card, in_order, without
from analyzer.model.errors import OutOfTimeError, SolverError
from analyzer.model.notation.speech import say_piece
from analyzer.model.position import Position
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.sweep import max_cards
from analyzer.solver.sweep.engine import loaded_kernel
from analyzer.solver.sweep.marks import game_of

Count = Callable[[Position, float], int]  # the most cards, within a time limit
_Sizes = Iterator[tuple[Card, int, int]]  # an out, and the cards and the size of its play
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
        groups: dict[str, list[Out]] = {}
        for out in sorted(self.cards, key=lambda out: (not out.wins, -out.size)):
            goal = say("to play {count}", count=out.size)
            if self.question.objective == "points":
                goal = say("to shed {count}", count=out.size)
            groups.setdefault(say("to win") if out.wins else goal, []).append(out)
        return groups

    @property
    def text(self) -> str:
        pieces = self.question.position.rules.pieces
        piece, goal = say_piece(pieces), say("a play")
        if self.best.goes_out:
            return say("No other {piece} is needed: you can go out now.", piece=piece)
        if self.best.played:
            goal = (
                say("a larger play") if self.question.objective == "cards" else say("more points")
            )
        if self.question.is_pinned:
            goal = say("{goal} with your conditions", goal=goal)
        late = say("The time limit came first, so this is not proved: there may be more.")
        if not self.cards and self.proved:
            return say("No unseen {piece} would allow {goal}.", piece=piece, goal=goal)
        if not self.cards:
            return sentences(say("Nothing that would help has been found."), late)
        unseen = say_n("{count} unseen card", "{count} unseen cards", self.unseen)
        if pieces == "tiles":
            unseen = say_n("{count} unseen tile", "{count} unseen tiles", self.unseen)
        helpful = sum(out.copies for out in self.cards)
        values = {"helpful": helpful, "unseen": unseen, "share": f"{self.chance:.0%}", "goal": goal}
        text = say("{helpful} of {unseen} ({share}) would allow {goal}.", **values)
        if winning := sum(out.copies for out in self.cards if out.wins):
            text = say(
                "{helpful} of {unseen} ({share}) would allow {goal}, and {winning} ({wins}) a win.",
                winning=winning,
                wins=f"{self.win_chance:.0%}",
                **values,
            )
        return sentences(text, "" if self.proved else late)


def find_outs(question: Question, best: Play, clock: Clock, count: Count | None = None) -> Outs:
    """`count` may be the sweep's `max_cards`. That is used anyway, if it is loaded."""
    question = replace(question, position=best.start)
    unseen, found = Counter(best.position.unseen), dict[Card, Out]()
    outs = Outs(question, best, unseen.total())
    if best.goes_out:
        return outs
    if best.status != "optimal":
        return replace(outs, proved=False)
    is_counted = not (question.play or question.leave or question.objective == "points")
    if count is None and loaded_kernel() and game_of(best.position.rules):
        count = max_cards
    try:
        if count and is_counted:
            sizes = _counted(question, best, clock, count)
        else:
            sizes = _solved(question, best, clock)
        for card, cards, size in sizes:
            found[card] = Out(card, unseen[card], cards, cards > len(best.position.hand), size)
    except SolverError as error:
        if clock.left > _GRACE and not isinstance(error, OutOfTimeError):
            raise
        outs = replace(outs, proved=False)
    return replace(outs, cards=tuple(found[card] for card in unseen if card in found))


def _counted(question: Question, best: Play, clock: Clock, count: Count) -> _Sizes:
    start = question.position
    hand = without(start.hand, question.keep)
    for card in dict.fromkeys(start.unseen):
        if not clock.left:
            raise OutOfTimeError
        cards = count(replace(start, hand=in_order((*hand, card))), clock.left)
        if cards > best.cards_played:
            yield card, cards, cards


def _solved(question: Question, best: Play, clock: Clock) -> _Sizes:
    size_of = question.position.rules.hand_value if question.objective == "points" else len
    for card, played in larger_plays(question, best, clock):
        yield card, len(played), size_of(played)
