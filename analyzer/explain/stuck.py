"""Why the largest play leaves a card in the hand."""

from dataclasses import dataclass, replace
from typing import Literal

from analyzer.explain.draws import cards_that_allow
from analyzer.explain.question import Question
from analyzer.language import listed, say, say_n, sentences
from analyzer.model.cards import Card, without
from analyzer.model.errors import InputError, OutOfTimeError
from analyzer.model.notation.speech import say_card, say_piece, say_pieces, say_points
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.task import Objective


@dataclass(frozen=True)
class Stuck:
    card: Card
    reason: Literal["played", "pinned", "costs", "needs", "nowhere", "unproved"]
    text: str
    cost: int = 0  # for "costs": how many fewer of the other cards are played
    play: Play | None = None  # for "costs": the best play with the card
    needs: tuple[Card, ...] = ()  # for "needs": any one of these in the hand would do


def why_stuck(question: Question, best: Play, card: Card, clock: Clock) -> Stuck:
    """Of two copies, this is about the one that `best` leaves."""
    if card not in question.position.hand:
        raise InputError(say("the hand has no {card}", card=card))
    if card not in best.hand:
        return Stuck(
            card,
            "played",
            say("The {card} is not stuck: this play uses it.", card=say_card(card)),
        )
    try:
        return _why(replace(question, position=best.start), best, card, clock)
    except OutOfTimeError:
        text = say(
            "The time limit came first, so it is not proved why the {card} stays.",
            card=say_card(card),
        )
        return Stuck(card, "unproved", text)


def _why(question: Question, best: Play, card: Card, clock: Clock) -> Stuck:
    position, piece = question.position, say_piece(question.position.rules.pieces)
    name = say("The {card}", card=say_card(card))
    if card in best.played:
        name = say("The other {card}", card=say_card(card))
    wanted = (card,) * (best.played.count(card) + 1)
    forced = replace(question, play=without(question.play, wanted) + wanted)
    if without(forced.play + forced.keep, position.hand):
        return Stuck(card, "pinned", say("{card} stays because you chose to keep it.", card=name))
    if (other := forced.best(clock)).played:
        cost = max(_others(best, card) - _others(other, card), 0)
        return Stuck(
            card, "costs", _say_cost(name, best, other, cost, question.objective), cost, other
        )
    needs = cards_that_allow(forced, clock)
    which = say("one of these") if len(needs) > 1 else say("one more {piece}", piece=piece)
    values = {"card": name, "which": which, "cards": listed(map(say_card, needs), "or")}
    if question.is_pinned and Question(position, play=wanted).best(clock).played:
        help = say("With them it needs {which}: {cards}.", **values) if needs else ""
        text = sentences(
            say("{card} can be played, but not with your conditions.", card=name), help
        )
        return Stuck(card, "pinned", text, needs=needs)
    if needs:
        text = say("{card} needs {which}: {cards}.", **values)
        if question.is_pinned:
            text = say("{card} needs {which} with your conditions: {cards}.", **values)
        return Stuck(card, "needs", text, needs=needs)
    where = say("in no opening") if position.must_open else say("nowhere")
    if question.is_pinned:
        where = say("{goal} with your conditions", goal=where)
    text = say(
        "{card} fits {where}, and no single unseen {piece} would change that.",
        card=name,
        where=where,
        piece=piece,
    )
    return Stuck(card, "nowhere", text)


def _others(play: Play, card: Card) -> int:
    return play.cards_played - play.played.count(card)


def _say_cost(name: str, best: Play, other: Play, cost: int, objective: Objective) -> str:
    pieces = best.position.rules.pieces
    now, then, total = best.cards_played, other.cards_played, say_pieces(pieces, other.cards_played)
    if objective == "points":
        now, then, total = best.points, other.points, say_points(other.points)
    total = (
        say("{total} either way", total=total)
        if now == then
        else say("{total} in place of {now}", total=total, now=now)
    )
    if not cost:
        return say(
            "{card} can be played, with other {pieces}: {total}.",
            card=name,
            pieces=say_pieces(pieces),
            total=total,
        )
    return say_n(
        "{card} can be played, at the cost of {count} other: {total}.",
        "{card} can be played, at the cost of {count} others: {total}.",
        cost,
        card=name,
        total=total,
    )
