"""Several good plays to choose from."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from analyzer.explain.question import Question
from analyzer.language import listed, say
from analyzer.model.cards import without
from analyzer.model.errors import OutOfTimeError
from analyzer.model.melds import read_meld
from analyzer.model.notation.speech import say_pieces, say_points
from analyzer.model.referee import melds_from_hand, opening_points
from analyzer.solver.fewest_moves import cards_moved
from analyzer.solver.play import Play
from analyzer.solver.program import Clock


class Alternatives(NamedTuple):
    plays: tuple[Play, ...]  # each is proved best of those that are left
    proved: bool  # or else time ran out, and there may be more


def say_size(play: Play, objective: str = "cards") -> str:
    """An opening counts a joker as what it stands for, and a hand as a joker. Both are "points"."""
    cards, shed = say_pieces(play.position.rules.pieces, play.cards_played), say_points(play.points)
    if not play.position.must_open:
        return listed([cards, shed], ",")
    opens = say("opens with {points}", points=_opening(play))
    sheds = [say("sheds {points}", points=shed)] if objective == "points" else []
    return listed([cards, *sheds, opens], ",")


def _opening(play: Play) -> str:
    """What the others at the table would count: the melds as they lie."""
    start, rules = play.start, play.position.rules
    readings = (
        read_meld(meld, rules) for meld in play.opening or melds_from_hand(start, play.table)
    )
    points = sum(reading.points for reading in readings if reading)
    if points < rules.opening_points:
        points = opening_points(start, play.table)
    return say_points(points)


def count_moved(play: Play) -> int:
    """How many of the table's cards go to another meld."""
    return cards_moved(play.position.entries, play.table)


def say_moved(play: Play) -> str:
    if not (count := count_moved(play)):
        return say("moves nothing on the table")
    return say("moves {pieces} on the table", pieces=say_pieces(play.position.rules.pieces, count))


def keeps_jokers(play: Play) -> bool:
    """Whether the hand has jokers, and this play leaves them all there."""
    joker = play.position.rules.joker
    return joker in play.position.hand and joker not in play.played


def alternatives(
    question: Question, count: int, clock: Clock, best: Play | None = None
) -> Alternatives:
    """Up to `count` plays of different cards, best first, with the best that keeps the jokers."""
    plays: list[Play] = []
    for play in question.plays(clock, best):
        if play.status != "optimal":
            return Alternatives(tuple(plays), False)
        plays += [play] * bool(play.played)
        if len(plays) == count:
            break
    jokers = [card for card in without(question.position.hand, question.keep) if card.is_joker]
    may_keep = jokers and question.position.rules.joker not in question.play
    if len(plays) == count > 1 and may_keep and not any(map(keeps_jokers, plays)):
        with suppress(OutOfTimeError):
            thrifty = replace(question, keep=(*question.keep, *jokers)).best(clock)
            plays[-1] = thrifty if thrifty.played else plays[-1]
    return Alternatives(tuple(plays), bool(clock.left))
