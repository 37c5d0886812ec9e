"""The turns of a round that are worth another look, judged only by what the player could see."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import Any, Literal

from analyzer.explain.idea import idea_of
from analyzer.explain.question import Question
from analyzer.model.cards import in_order
from analyzer.model.notation.speech import say_card, say_count, say_some
from analyzer.review.chances import Outlook
from analyzer.review.turns import ReviewedTurn, may_end_without_playing
from analyzer.solver.play import Play
from analyzer.solver.solve import solve

Kind = Literal["missed_win", "unseen_play", "joker_spent", "fed_next", "points_left"]

MOST_LESSONS = 3  # for each player in a round
_MODEL_ERROR = 0.03  # of the fitted chance, on top of the guesses' own noise
_LEAST_RISK = 0.1  # that the next player goes out, for a play to count as feeding them
_STAKE = 100  # points that weigh as much as the round itself, to rank lessons of both kinds
_MOST_KEPT_TRIED = 4
_SECONDS = 2.0  # for one solve


@dataclass(frozen=True, kw_only=True)
class Lesson:
    round: int
    turn: int
    seat: int
    kind: Kind
    cost: float  # in win chance
    text: str  # what went wrong, and what was better
    task: str  # for a second try; it gives nothing away
    question: Question  # whose best play is the better move
    better: Play  # with no cards played, a draw or a pass

    def to_json(self) -> dict[str, Any]:
        keys = {key: getattr(self, key) for key in ("round", "turn", "seat", "text", "kind")}
        return keys | {"cost": round(self.cost, 3), "better": self.better.played}


def plays_what_it_sees(turns: Sequence[ReviewedTurn]) -> bool:
    """Whether one player, in these turns, seldom held back a play that breaks no meld.

    If such a player passes over a rearrangement, it was probably not seen.
    """
    taken = [
        bool(turn.turn.played)
        for turn in turns
        if turn.playable and (turn.turn.played or not turn.position.must_open)
        if turn.turn.played or _simple_count(turn)
    ]
    return 3 * sum(taken) > 2 * len(taken)


def _simple_count(turn: ReviewedTurn) -> int:
    return solve(turn.position, leave=turn.position.table, time_limit=_SECONDS).cards_played


def lesson_of(turn: ReviewedTurn, is_candid: bool, is_last_of_loser: bool) -> Lesson | None:
    """The costliest fault of one turn. `is_candid` is `plays_what_it_sees` for its player."""
    if not turn.playable or not turn.turn.hand_sizes[turn.turn.seat]:
        return None
    critic = _Critic(turn)
    if turn.missed_win:
        return critic.missed_win()
    found = [*critic.joker_spent(), *critic.fed_next()] if turn.turn.played else []
    if is_candid and turn.held_back:
        found += critic.unseen_play()
    if is_last_of_loser:
        found += critic.points_left()
    return max(found, key=lambda lesson: lesson.cost, default=None)


def costliest(lessons: Sequence[Lesson]) -> list[Lesson]:
    """For each player the few that cost most, less any that only repeats a play missed before."""
    kept: list[Lesson] = []
    for lesson in sorted(lessons, key=lambda lesson: -lesson.cost):
        own = [other for other in kept if other.seat == lesson.seat]
        cards = set(lesson.better.played)
        repeats = any(
            o.kind == lesson.kind and 2 * len(cards & set(o.better.played)) > len(cards)
            for o in own
        )
        if len(own) < MOST_LESSONS and not repeats:
            kept.append(lesson)
    return kept


def _beyond_noise(better: Sequence[float], actual: Sequence[float], floor: float) -> float:
    """The mean loss if it is over two standard errors and the floor together; else 0."""
    losses = [a - b for a, b in zip(better, actual, strict=True)]
    noise = 2 * stdev(losses) / math.sqrt(len(losses)) + floor
    return fmean(losses) if fmean(losses) > noise else 0.0


class _Critic:
    def __init__(self, reviewed: ReviewedTurn) -> None:
        self.reviewed, self.position, self.played = (
            reviewed,
            reviewed.position,
            reviewed.turn.played,
        )
        self.state, self.pieces = reviewed.turn.before, reviewed.position.rules.pieces
        self._outlook: Outlook | None = None

    @property
    def outlook(self) -> Outlook:
        self._outlook = self._outlook or Outlook(self.state.view(self.state.seat))
        return self._outlook

    def _best(self, question: Question) -> Play:
        options: dict[str, Any] = {"objective": question.objective, "keep": question.keep}
        return solve(self.position, **options, time_limit=_SECONDS, repeatable=True)

    def _lesson(
        self, kind: Kind, cost: float, text: str, task: str, question: Question, better: Play
    ) -> Lesson:
        turn = self.reviewed.turn
        where: dict[str, Any] = {
            "round": self.reviewed.round,
            "turn": turn.number,
            "seat": turn.seat,
        }
        return Lesson(
            **where, kind=kind, cost=cost, text=text, task=task, question=question, better=better
        )

    def _name(self, play: Play) -> str:
        if not play.played:
            return f"{self.state.view(self.state.seat).draw_or_pass.kind.title()}ing"
        many = say_count(play.cards_played, self.position.rules.noun)
        return f"Playing {say_some(play.played) if play.cards_played <= 4 else many}"

    def _may_choose(self, play: Play) -> bool:
        return play.status == "optimal" and (
            bool(play.played) or may_end_without_playing(self.state)
        )

    def missed_win(self) -> Lesson:
        best = self._best(question := Question(self.position))
        idea = f" {idea}." if (idea := idea_of(best)) else ""
        cost = 1 - self.outlook.chance(self.played) if not self.reviewed.turn.after.is_over else 1
        text = f"The whole hand could have been played, which wins the round.{idea}"
        return self._lesson("missed_win", cost, text, "Go out.", question, best)

    def unseen_play(self) -> Iterator[Lesson]:
        held_back, is_opening = self.reviewed.held_back, self.position.must_open
        if not is_opening and self.reviewed.playable <= _simple_count(self.reviewed):
            return
        if is_opening and self.played:
            return  # a small opening is often right
        best = self._best(question := Question(self.position))
        actual = self.outlook.samples(self.played, unseen=held_back)
        if cost := _beyond_noise(self.outlook.samples(best.played), actual, _MODEL_ERROR):
            what = "An opening" if is_opening else "A larger play" if self.played else "A play"
            idea = f" {idea}." if (idea := idea_of(best)) else ""
            text = f"{what} was not seen. {self._name(best)} was possible.{idea}"
            yield self._lesson(
                "unseen_play", cost, text, f"Play the most {self.pieces}.", question, best
            )

    def joker_spent(self) -> Iterator[Lesson]:
        if (joker := self.position.rules.joker) not in self.played or self.position.must_open:
            return
        question = Question(self.position, keep=(joker,) * self.position.hand.count(joker))
        if self._may_choose(best := self._best(question)) and (cost := self._loss_against(best)):
            text = f"The joker was spent too soon. {self._name(best)} and keeping it was better."
            task = f"Keep the joker, and play the most {self.pieces}."
            yield self._lesson("joker_spent", cost, text, task, question, best)

    def fed_next(self) -> Iterator[Lesson]:
        if fmean(risks := self.outlook.risks(self.played)) < _LEAST_RISK:
            return
        for card in list(dict.fromkeys(in_order(self.played)))[:_MOST_KEPT_TRIED]:
            question = Question(self.position, keep=(card,) * self.position.hand.count(card))
            if not self._may_choose(best := self._best(question)):
                continue
            safer = self.outlook.risks(best.played)
            if _beyond_noise(risks, safer, 0) and (cost := self._loss_against(best)):
                rival, name = self.reviewed.next_player, say_card(card)
                text = (
                    f"The {name} fed {rival}, whose chance to go out at once was then about "
                    f"{fmean(risks):.0%}. {self._name(best)} would have made it {fmean(safer):.0%}."
                )
                task = f"Keep the {name}, and play the most {self.pieces}."
                yield self._lesson("fed_next", cost, text, task, question, best)

    def points_left(self) -> Iterator[Lesson]:
        best = self._best(question := Question(self.position, "points"))
        rules = self.position.rules
        if (left := best.points - rules.hand_value(self.played)) <= 0:
            return
        total = rules.hand_value(self.position.hand)
        held, shed = self.outlook.risks(self.played), self.outlook.risks(best.played)
        lost = [risk * (total - best.points + left) / _STAKE for risk in held]
        cost = _beyond_noise(lost, [risk * (total - best.points) / _STAKE for risk in shed], 0.01)
        if cost and not _beyond_noise(
            self.outlook.samples(self.played), self.outlook.samples(best.played), 0
        ):
            text = (
                f"The round was ending: {self.reviewed.next_player} had about a {fmean(held):.0%} "
                f"chance to go out. {self._name(best)} would have saved {say_count(left, 'point')}."
            )
            yield self._lesson("points_left", cost, text, "Shed the most points.", question, best)

    def _loss_against(self, better: Play) -> float:
        samples = self.outlook.samples
        return _beyond_noise(samples(better.played), samples(self.played), _MODEL_ERROR)
