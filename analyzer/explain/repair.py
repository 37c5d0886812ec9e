"""Putting a broken table right."""

from dataclasses import dataclass, replace
from typing import Any

from analyzer.explain.step import Step, parts_of
from analyzer.explain.steps import steps_between
from analyzer.language import say, say_n, sentences
from analyzer.model.cards import Meld, Table, cards_in, in_order, without
from analyzer.model.errors import OutOfTimeError, SolverError
from analyzer.model.jokers import bound_melds, spare_cards
from analyzer.model.melds import is_meld
from analyzer.model.notation.speech import say_pieces, say_some
from analyzer.model.position import Position
from analyzer.solver.fewest_moves import cards_moved, fewest_moves, pair_melds
from analyzer.solver.program import Clock
from analyzer.solver.solve import TIME_LIMIT, proved, solve
from analyzer.solver.task import Task


@dataclass(frozen=True, kw_only=True)
class Repair:
    position: Position  # as it was given
    table: Table  # legal
    added: Meld  # from the hand
    removed: Meld  # taken off the table
    steps: tuple[Step, ...]
    is_proved: bool = True  # or else time ran out, and a smaller repair may exist

    @property
    def moved(self) -> int:
        """How many cards go from one meld of the table to another."""
        return cards_moved(self.position.entries, self.table) - len(self.removed)

    @property
    def text(self) -> str:
        """What it comes to, in a sentence or two."""
        if not self.position.loose and not self.added:
            return say("The table is legal as it lies.")
        pieces, lines = self.position.rules.pieces, list[str]()
        if self.removed:
            lines.append(
                say_n(
                    "No legal table has everything: {cards} has to go back.",
                    "No legal table has everything: {cards} have to go back.",
                    len(self.removed),
                    cards=say_some(self.removed),
                )
            )
        if self.added:
            lines.append(say("Play {cards} from the hand.", cards=say_some(self.added)))
        if self.moved:
            moved = say_pieces(pieces, self.moved)
            lines.append(say("Move {pieces} on the table.", pieces=moved))
        if not self.is_proved:
            lines.append(say("The time limit was reached: a smaller repair may exist."))
        return sentences(*lines)

    def to_json(self) -> dict[str, Any]:
        keys = {key: getattr(self, key) for key in ("table", "added", "removed", "moved", "text")}
        steps = [step.text for step in self.steps]
        return keys | {"steps": steps, "parts": parts_of(self.position, self.steps)}


def repair_position(position: Position, time_limit: float = TIME_LIMIT) -> Repair:
    """It removes the fewest cards that it can, then adds the fewest, and then moves the fewest."""
    if not position.loose:
        return Repair(position=position, table=position.table, added=(), removed=(), steps=())
    position = replace(position, opened=True)
    rules, entries = position.rules, position.entries
    task = Task(
        rules=rules,
        table=tuple(cards_in(entries)),
        may_play=position.hand,
        bound=bound_melds(position.table, rules),
        spare=spare_cards(entries, rules),
        max_play=rules.max_play,
    )
    if (found := fewest_moves(task, entries, Clock(time_limit), None)) is None:
        raise OutOfTimeError(
            say("the time limit came before the table was regrouped; allow more time")
        )
    if not all(is_meld(meld, rules) for meld in found.table):
        raise SolverError(say("the referee refused the solver's repair"))
    removed = _numbers_removed(entries, found.table, found.removed)
    return Repair(
        position=position,
        table=found.table,
        added=found.played,
        removed=found.removed,
        steps=steps_between(position, found.table, removed),
        is_proved=found.status == "optimal",
    )


def _numbers_removed(entries: Table, table: Table, removed: Meld) -> list[int]:
    """Of two copies, one that would not have stayed where it lies."""
    pairs, numbers, first = pair_melds(entries, table), [], 0
    for at, entry in enumerate(entries):
        leaving = without(entry, table[pairs[at]] if at in pairs else ())
        for place, card in enumerate(entry):
            if card in leaving and card in removed:
                leaving, removed = without(leaving, [card]), without(removed, [card])
                numbers.append(first + place)
        first += len(entry)
    return numbers


def best_finish(position: Position, time_limit: float = TIME_LIMIT) -> Repair | None:
    """The legal table with all of a broken one and the most cards of the hand; None if none is."""
    loose, rules = in_order(cards_in(position.loose)), position.rules
    hand = in_order(position.hand + loose)
    # The loose cards are down already, so they do not count against a cap.
    cap = rules.max_play and min(rules.max_play + len(loose), 20)
    as_held = Position(rules=replace(rules, max_play=cap), table=position.table, hand=hand)
    if not (best := proved(solve(as_held, play=loose, time_limit=time_limit))).played:
        return None
    position = replace(position, opened=True)
    return Repair(
        position=position,
        table=best.table,
        added=in_order(without(best.played, loose)),
        removed=(),
        steps=steps_between(position, best.table),
        is_proved=best.status == "optimal",
    )
