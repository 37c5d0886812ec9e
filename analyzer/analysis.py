"""The public face of the analysis: a position, plain arguments and one time limit."""

from collections.abc import Mapping, Sequence

from analyzer.explain import alternatives as _alternatives
from analyzer.explain import stuck
from analyzer.explain.alternatives import Alternatives
from analyzer.explain.outs import Outs, find_outs
from analyzer.explain.question import Question
from analyzer.explain.repair import Repair, repair_position
from analyzer.explain.stuck import Stuck
from analyzer.game.game import Game
from analyzer.game.view import View
from analyzer.language import say
from analyzer.model.errors import InputError, located
from analyzer.model.notation.reading import Written, WrittenTable, parse_card
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.model.values import read_number
from analyzer.players import advice
from analyzer.players.advice import Advice
from analyzer.review.turns import ReviewedTurn, review
from analyzer.solver.program import Clock
from analyzer.solver.solve import read_left_alone, read_pins, read_terms
from analyzer.solver.task import TIME_LIMIT, Objective

MAX_ALTERNATIVES = 10_000


def alternatives(
    position: Position,
    count: int = 5,
    *,
    objective: Objective = "cards",
    play: Written = (),
    keep: Written = (),
    leave: WrittenTable = (),
    time_limit: float = TIME_LIMIT,
) -> Alternatives:
    """Up to `count` plays of different cards, best first, with the best that keeps the jokers."""
    with located("count"):
        count = read_number(count, 1, MAX_ALTERNATIVES)
    question, clock = _ask(position, objective, play, keep, leave, time_limit)
    return _alternatives.alternatives(question, count, clock)


def outs(
    position: Position,
    *,
    objective: Objective = "cards",
    play: Written = (),
    keep: Written = (),
    leave: WrittenTable = (),
    time_limit: float = TIME_LIMIT,
) -> Outs:
    """The unseen cards that would allow a play, or a better one."""
    question, clock = _ask(position, objective, play, keep, leave, time_limit)
    return find_outs(question, next(question.plays(clock)), clock)


def why_stuck(
    position: Position,
    card: str,
    *,
    objective: Objective = "cards",
    play: Written = (),
    keep: Written = (),
    leave: WrittenTable = (),
    time_limit: float = TIME_LIMIT,
) -> Stuck:
    """Why the best play leaves this card in the hand."""
    with located("card"):
        asked = parse_card(card, position.rules, position.hand)
    question, clock = _ask(position, objective, play, keep, leave, time_limit)
    return stuck.why_stuck(question, next(question.plays(clock)), asked, clock)


def advise(position: Position | View, other_hands: Sequence[int] = ()) -> Advice:
    """What the expert would do, and why. A position needs the sizes of the other hands."""
    if not isinstance(position, View):
        sizes = other_hands if isinstance(other_hands, Sequence) else [other_hands]
        return advice.advise_position(position, sizes)
    if other_hands:
        raise InputError(say("other hands: a view has their sizes already"))
    return advice.advise(position)


def repair(
    table: WrittenTable,
    hand: Written = (),
    rules: Rules | str | None = None,
    house: Mapping[str, object] | None = None,
) -> Repair:
    """A legal table: with the fewest cards removed, then added, and then moved."""
    return repair_position(Position.parse(table, hand, rules, house=house))


def review_game(game: Game) -> tuple[ReviewedTurn, ...]:
    """Each finished turn, with what could have been played."""
    return tuple(review(game))


def _ask(
    position: Position,
    objective: str,
    play: Written,
    keep: Written,
    leave: WrittenTable,
    time_limit: float,
) -> tuple[Question, Clock]:
    goal, clock = read_terms(objective, time_limit)
    pins = read_pins(position, play, keep)
    return Question(position, goal, *pins, read_left_alone(position, leave)), clock
