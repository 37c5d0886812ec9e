"""Putting a messed-up table back into melds."""

from dataclasses import replace

from analyzer.language import say
from analyzer.model.cards import Table, cards_in, in_order, without
from analyzer.model.errors import BrokenTableError, SolverError, quote
from analyzer.model.jokers import bound_melds
from analyzer.model.notation.reading import format_cards
from analyzer.model.notation.speech import say_pieces
from analyzer.model.position import Position
from analyzer.model.referee import meld_fault
from analyzer.solver.program import Clock
from analyzer.solver.search import search
from analyzer.solver.task import Task, fates_of


def regroup(position: Position, clock: Clock, left_alone: Table = ()) -> Position:
    """The position with its loose cards in melds. Raises `InputError` if that cannot be done."""
    if not position.loose:
        return position
    loose = in_order(cards_in(position.loose))
    task = Task(
        rules=position.rules,
        table=tuple(cards_in(position.table)),
        old_melds=position.table,
        may_play=loose,
        repeatable=True,  # what follows depends on which melds these become
        fates=fates_of(position.table, left_alone),
        bound=bound_melds(position.table, position.rules),
    )
    found = search(task, clock)
    left_over = without(loose, found.played)
    if found.table is not None and not left_over:
        return replace(position, table=found.table, loose=())
    if found.status == "time_limit":
        raise SolverError(
            say("the time limit came before the table was regrouped; allow more time")
        )
    entry = next(entry for entry in position.loose if left_over[0] in entry)
    problem = say(
        "table: {word} is not a run or a set ({fault}), and the table cannot be arranged into "
        "melds; left over: {cards}",
        word=quote(format_cards(entry), 200),
        fault=meld_fault(entry, position.rules),
        cards=format_cards(left_over),
    )
    with_hand = task._replace(must_play=loose, may_play=position.hand)
    if position.hand and search(with_hand, clock).played:
        raise BrokenTableError(
            say('{problem}. The hand can mend it, and "repair" shows how', problem=problem)
        )
    raise BrokenTableError(say('{problem}. "repair" shows what has to go back', problem=problem))


def regroup_notes(position: Position) -> tuple[str, ...]:
    return tuple(
        say(
            '"{cards}" is not a run or a set, so its {pieces} were regrouped.',
            cards=format_cards(entry),
            pieces=say_pieces(position.rules.pieces),
        )
        for entry in position.loose
    )
