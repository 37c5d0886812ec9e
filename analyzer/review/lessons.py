"""What a player's slips have to teach: one lesson for each idea."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from analyzer.explain.idea import idea_of
from analyzer.explain.question import Question
from analyzer.game.view import View
from analyzer.language import Message, say, sentences
from analyzer.model.cards import Meld, in_order, without
from analyzer.model.notation.speech import say_pieces, say_some
from analyzer.players.expert.ranking import Option
from analyzer.players.hurry import best_play
from analyzer.players.reasons import reason_for
from analyzer.review.slips import Slip
from analyzer.solver.play import Play
from analyzer.solver.solve import play_exactly, solve

Kind = Literal[
    "missed_win",
    "held_too_little",
    "joker_spent",
    "fed_next",
    "held_too_long",
    "unseen_play",
    "points_left",
]

MOST_LESSONS = 3  # for each player in a round
_SAME_IDEA: dict[Kind, Kind] = {"joker_spent": "held_too_little", "unseen_play": "held_too_long"}
_LEAST_COST = 0.05  # of the result, for an idea to be worth a lesson
_LEAST_POINTS = 10  # the same, for a lesson on points
_SECONDS = 0.5  # for one solve


@dataclass(frozen=True, kw_only=True)
class Lesson:
    round: int
    turn: int  # the one where it cost most
    seat: int
    kind: Kind
    cost: float  # its part of the player's "own choices", over all its turns
    points: float  # lost on average in that turn
    repeats: tuple[int, ...]  # the other turns with the same slip
    text: str  # what went wrong, and what was better
    task: str  # for a second try
    question: Question  # whose best play is the better move, unless that is a draw or a pass
    better: Play  # with no cards played, a draw or a pass

    def to_json(self) -> dict[str, Any]:
        keys = ("round", "turn", "seat", "text", "kind", "repeats")
        figures = {"cost": round(self.cost, 3), "points": round(self.points, 1)}
        return {key: getattr(self, key) for key in keys} | figures | {"better": self.better.played}


def heading_of(kind: Kind) -> Message:
    """It names no card, so that a second try is a real one."""
    return {
        "missed_win": say("A win was missed."),
        "held_too_little": say("It was too soon to lay so much down."),
        "joker_spent": say("A joker was spent too soon."),
        "fed_next": say("The play helped the next player to go out."),
        "held_too_long": say("It was time to stop holding back."),
        "unseen_play": say("A better play was there."),
        "points_left": say("Points were left in hand as the round was ending."),
    }[kind]


def kind_of(slip: Slip) -> Kind:
    reviewed, better, rules = slip.reviewed, slip.better.cards, slip.view.rules
    played = reviewed.turn.played
    if reviewed.missed_win:
        return "missed_win"
    is_about_points = slip.better.value.win_chance - slip.taken.win_chance < slip.loss / 3
    if is_about_points and rules.hand_value(better) > rules.hand_value(played):
        return "points_left"
    if len(better) > len(played):
        return "unseen_play" if len(played) > 1 or rules.must_play else "held_too_long"
    if reviewed.safer:
        return "fed_next"
    if rules.joker in without(played, better) and len(played) - len(better) <= rules.min_meld:
        return "joker_spent"
    return "held_too_little" if len(better) < len(played) else "unseen_play"


def lessons_from(slips: Sequence[Slip], own_choices: float) -> list[Lesson]:
    """For one player, the costliest first. Their costs share out that player's `own_choices`."""
    ideas: dict[Kind, list[Slip]] = {}
    for slip in slips:
        ideas.setdefault(_SAME_IDEA.get(kind := kind_of(slip), kind), []).append(slip)
    total, lessons = sum(slip.weight for slip in slips) or 1, list[Lesson]()
    for idea, alike in ideas.items():
        cost = -own_choices * sum(slip.weight for slip in alike) / total
        worst = max(alike, key=lambda slip: slip.loss)
        costs_points = idea == "points_left" and worst.points_lost >= _LEAST_POINTS
        if cost >= _LEAST_COST or costs_points or idea == "missed_win":
            turns = tuple(slip.reviewed.turn.number for slip in alike if slip is not worst)
            lessons += filter(None, [_lesson(worst, abs(cost), turns)])
    return sorted(lessons, key=lambda lesson: -lesson.cost)[:MOST_LESSONS]


def _lesson(slip: Slip, cost: float, repeats: tuple[int, ...]) -> Lesson | None:
    """None if the better play cannot be laid out in time."""
    view, cards, kind, turn = slip.view, slip.better.cards, kind_of(slip), slip.reviewed.turn
    position = view.position
    better = Play(position=position, table=position.table, old_melds=position.table)
    if cards and not (better := play_exactly(position, cards, 4 * _SECONDS)).played:
        return None
    most = best_play(position, _SECONDS).played
    # The reason has to hold against the turn that was made, too.
    ranking = replace(slip.ranking, options=[slip.better, Option(turn.played, slip.taken)])
    advice = reason_for(view, ranking, cards if len(cards) > len(turn.played) else turn.played)
    idea = idea_of(better) if cards else None
    question, task = _second_try(view, cards, most, turn.played)
    return Lesson(
        round=slip.reviewed.round,
        turn=turn.number,
        seat=turn.seat,
        kind=kind,
        cost=cost,
        points=slip.points_lost,
        repeats=repeats,
        text=sentences(heading_of(kind), advice, say("{idea}.", idea=idea) if idea else ""),
        task=task,
        question=question,
        better=better,
    )


def _second_try(view: View, better: Meld, most: Meld, played: Meld) -> tuple[Question, str]:
    position, pieces = view.position, say_pieces(view.rules.pieces)
    if len(better) == len(view.hand):
        return Question(position), say("Go out.")
    if not better:
        return Question(position), say("Make the turn that gives the best chance to win.")
    if len(better) >= len(most) > len(played):
        return Question(position), say("Play the most {pieces}.", pieces=pieces)
    keep = in_order(without(played if len(played) >= len(most) else most, better))
    if solve(position, keep=keep, time_limit=_SECONDS).cards_played > len(better):
        keep = without(view.hand, better)
    task = say("Keep {cards}, and play the most {pieces}.", cards=say_some(keep), pieces=pieces)
    return Question(position, keep=keep), task
