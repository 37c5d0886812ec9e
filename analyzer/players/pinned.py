"""The expert's advice, held to the pins of a question."""

from collections.abc import Sequence
from dataclasses import replace

from analyzer.explain.question import Question
from analyzer.game.view import View
from analyzer.model.cards import Meld, in_order, without
from analyzer.players.advice import Advice, advice_from, advise, view_of
from analyzer.players.expert.ranking import Option, Ranking, rank_turns
from analyzer.players.hurry import MOVE_SECONDS
from analyzer.solver.play import Play
from analyzer.solver.program import Clock

_LEAST_SECONDS = 0.5  # even if other answers have used up the caller's time


def advise_within(
    question: Question, best: Play, other_hands: Sequence[int], clock: Clock
) -> Advice:
    """Advice that keeps to the pins of a question, whose answer is `best`."""
    view = view_of(best.start, other_hands)
    clock = Clock(min(max(clock.left, _LEAST_SECONDS), MOVE_SECONDS))
    if not question.is_pinned:
        return advise(view, clock, best if question.objective == "cards" else None)
    ranking = _within(replace(question, position=best.start), view, best, clock)
    return advice_from(ranking, view, best, clock, is_pinned=True)


def _within(pins: Question, view: View, most: Play, clock: Clock) -> Ranking:
    """The expert's own candidates, each changed as little as the pins need."""
    free = without(view.hand, pins.play + pins.keep)
    plays: dict[Meld, Play | None] = {most.played: most}
    if not (pins.play or view.rules.must_play):
        plays.setdefault((), None)
    for option in rank_turns(view, Clock(clock.left / 3)).options:
        keep = in_order(pins.keep + without(free, without(option.cards, pins.play)))
        if option.cards and clock.left > MOVE_SECONDS / 3:
            nearest = next(replace(pins, keep=keep).plays(Clock(clock.left / 4)))
            plays |= {nearest.played: nearest} if nearest.played else {}
    ranking = rank_turns(view, clock, plays)
    options = [Option(cards, ranking.others[cards], play) for cards, play in plays.items()]
    return replace(ranking, options=sorted(options, key=lambda option: -option.value.worth))
