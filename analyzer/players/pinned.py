"""The expert's advice, held to the pins of a question."""

from collections.abc import Sequence
from dataclasses import replace

from analyzer.explain.question import OutOfTimeError, Question
from analyzer.game.moves import DRAW, Move
from analyzer.model.cards import in_order, without
from analyzer.model.notation.speech import say_some
from analyzer.players.advice import Advice, advise_position
from analyzer.solver.play import Play
from analyzer.solver.program import Clock


def advise_within(
    question: Question, best: Play, other_hands: Sequence[int], clock: Clock
) -> Advice:
    """Where the expert would break a pin, the nearest turn that does not."""
    if not clock.left:
        raise OutOfTimeError
    question = replace(question, position=best.start)
    advice = advise_position(best.start, other_hands)
    if question.broken_pin(advice.move.table if advice.played else best.start.table):
        free = without(best.start.hand, question.play + question.keep)
        unwanted = without(free, without(advice.played, question.play))
        nearest = replace(question, keep=in_order(question.keep + unwanted)).best(clock)
        if not nearest.played and (question.play or best.start.rules.must_play):
            nearest = best
        do = f"Play {say_some(nearest.played)}" if nearest.played else "Play nothing"
        advice = replace(
            advice,
            move=Move.play(nearest.table) if nearest.played else DRAW,
            played=nearest.played,
            reason=f"{do}: that is the nearest to the expert's own choice that the pins allow.",
        )
    return replace(advice, differs=advice.played != best.played)
