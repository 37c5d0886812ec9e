"""How a player's own play compares with the best."""

from typing import NamedTuple

from analyzer.explain.question import Question
from analyzer.model.cards import Meld, Table, hand_value
from analyzer.model.notation.speech import say_count
from analyzer.model.referee import cards_played
from analyzer.solver.play import Play
from analyzer.solver.task import Objective


class Verdict(NamedTuple):
    is_best: bool
    text: str


def judge(played: Meld, best: Play, objective: Objective = "cards") -> Verdict:
    """Any legal play as large as the best is right. To play nothing is to claim "no play"."""
    size, noun = (len, best.position.rules.noun) if objective == "cards" else (hand_value, "point")
    short = size(best.played) - size(played)
    if not played:
        return Verdict(
            short == 0, "There is a play. Keep looking." if short else "Right: there is no play."
        )
    if short > 0:
        more = f"{say_count(short, f'more {noun}')} {'is' if short == 1 else 'are'} possible"
        return Verdict(False, f"A legal play of {say_count(size(played), noun)}, but {more}.")
    if len(played) == len(best.position.hand):
        return Verdict(True, "Right: that empties the hand.")
    most = "the most possible" if best.status == "optimal" else "as many as the solver found"
    return Verdict(True, f"Right: {say_count(size(played), noun)} is {most}.")


def judge_table(question: Question, table: Table | None, best: Play) -> Verdict:
    """The same for the table that a legal play has left, pins and all. None is no play."""
    played = () if table is None else cards_played(best.start, table)
    if table and played and (broken := question.broken_pin(table)):
        return Verdict(False, f"A legal play, but here {broken}.")
    return judge(played, best, question.objective)
