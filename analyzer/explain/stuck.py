"""Why the best play leaves a card in the hand."""

from dataclasses import dataclass, replace
from typing import Literal

from analyzer.explain.question import OutOfTimeError, Question
from analyzer.model.cards import Card, without
from analyzer.model.errors import InputError
from analyzer.model.notation.speech import say_card, say_count, say_list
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
    """Of two copies, this is about the one that the best play leaves."""
    if card not in question.position.hand:
        raise InputError(f"the hand has no {card}")
    if card not in best.hand:
        return Stuck(card, "played", f"The {say_card(card)} is not stuck: the best play has it.")
    try:
        return _why(replace(question, position=best.start), best, card, clock)
    except OutOfTimeError:
        text = f"The time limit came first, so it is not proved why the {say_card(card)} stays."
        return Stuck(card, "unproved", text)


def _why(question: Question, best: Play, card: Card, clock: Clock) -> Stuck:
    position, noun = question.position, question.position.rules.noun
    name = f"The {'other ' * (card in best.played)}{say_card(card)}"
    wanted = (card,) * (best.played.count(card) + 1)
    forced = replace(question, play=without(question.play, wanted) + wanted)
    if without(forced.play + forced.keep, position.hand):
        return Stuck(card, "pinned", f"{name} stays because it is pinned to be kept.")
    if (other := forced.best(clock)).played:
        cost = max(_others(best, card) - _others(other, card), 0)
        text = f"{name} can be played, {_say_cost(best, other, cost, question.objective)}."
        return Stuck(card, "costs", text, cost, other)
    unseen = dict.fromkeys(position.unseen)
    needs = tuple(new for new in unseen if forced.after_drawing(new).best(clock).played)
    pins = " with these pins" * question.is_pinned
    which = "one of these" if len(needs) > 1 else f"one more {noun}"
    listed = say_list(map(say_card, needs), "or") if needs else ""
    if question.is_pinned and Question(position, play=wanted).best(clock).played:
        help = f" With them it needs {which}: {listed}." * bool(needs)
        text = f"{name} can be played, but not with these pins.{help}"
        return Stuck(card, "pinned", text, needs=needs)
    if needs:
        return Stuck(card, "needs", f"{name} needs {which}{pins}: {listed}.", needs=needs)
    where = "in no opening" if position.must_open else "nowhere"
    text = f"{name} fits {where}{pins}, and no single unseen {noun} would change that."
    return Stuck(card, "nowhere", text)


def _others(play: Play, card: Card) -> int:
    return play.cards_played - play.played.count(card)


def _say_cost(best: Play, other: Play, cost: int, objective: Objective) -> str:
    noun = best.position.rules.noun
    if objective == "points":
        now, then, total = best.points, other.points, say_count(other.points, "point")
    else:
        now, then, total = (
            best.cards_played,
            other.cards_played,
            say_count(other.cards_played, noun),
        )
    price = f"at the cost of {say_count(cost, 'other')}" if cost else f"with other {noun}s"
    return f"{price}: {total} {'either way' if now == then else f'in place of {now}'}"
