"""How a player's own play compares with the best."""

from typing import NamedTuple

from analyzer.explain.question import Question
from analyzer.language import say, say_n
from analyzer.model.cards import Meld, Table
from analyzer.model.notation.speech import say_pieces, say_points
from analyzer.model.referee import cards_played
from analyzer.solver.play import Play
from analyzer.solver.task import Objective


class Verdict(NamedTuple):
    is_best: bool
    text: str


def judge(played: Meld, best: Play, objective: Objective = "cards") -> Verdict:
    """Any legal play as large as the best is right. To play nothing is to claim "no play"."""
    rules = best.position.rules
    size = len if objective == "cards" else rules.hand_value
    short = size(best.played) - size(played)
    if not played and best.played:
        return Verdict(False, say("There is a play. Keep looking."))
    if not played:
        return Verdict(True, say("Right: there is no play."))
    amount = say_pieces(rules.pieces, len(played))
    more = say_n("{count} more card is possible", "{count} more cards are possible", short)
    if objective == "points":
        amount = say_points(size(played))
        more = say_n("{count} more point is possible", "{count} more points are possible", short)
    elif rules.pieces == "tiles":
        more = say_n("{count} more tile is possible", "{count} more tiles are possible", short)
    if short > 0:
        return Verdict(
            False, say("A legal play of {amount}, but {more}.", amount=amount, more=more)
        )
    if len(played) == len(best.position.hand):
        return Verdict(True, say("Right: that empties the hand."))
    if best.status == "optimal":
        return Verdict(True, say("Right: {amount} is the most possible.", amount=amount))
    return Verdict(True, say("Right: {amount} is as many as the solver found.", amount=amount))


def judge_table(question: Question, table: Table | None, best: Play) -> Verdict:
    """The same for the table that a legal play has left, pins and all. None is no play."""
    played = () if table is None else cards_played(best.start, table)
    if table and played and (broken := question.broken_pin(table)):
        return Verdict(False, say("A legal play, but here {pin}.", pin=broken))
    return judge(played, best, question.objective)
