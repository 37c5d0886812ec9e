"""Is this move legal? A verdict on the table before and after a turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from analyzer.language import say
from analyzer.model.cards import Meld, Table, cards_in, without
from analyzer.model.errors import located
from analyzer.model.faults import Code, Fault
from analyzer.model.notation.reading import Written, WrittenTable, parse_table
from analyzer.model.notation.speech import say_points, say_some
from analyzer.model.position import Position, check_copies, default_game
from analyzer.model.referee import cards_played, opening_points, play_fault

Place = tuple[int, int]  # an entry of a table, and a card's place in it


@dataclass(frozen=True, kw_only=True)
class Check:
    legal: bool
    played: Meld  # what is on the table afterwards, and was not before
    reason: Code | None  # the rule that is broken
    text: str
    before: Table
    after: Table
    marked_before: tuple[Place, ...] = ()  # the cards at fault
    marked_after: tuple[Place, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


def check_move(position: Position, after: WrittenTable) -> Check:
    """Whether a turn may lead from the position to this table.

    If the position has no hand, any card that is new to the table is taken to come from it.
    """
    rules = position.rules
    with located("after"):
        table = parse_table(after, rules)
        check_copies(cards_in(table), rules)
    played = cards_played(position, table)
    position = replace(position, hand=position.hand or played)
    verdict = Check(
        legal=True, played=played, reason=None, text="", before=position.entries, after=table
    )
    if not (fault := play_fault(position, table)):
        return replace(verdict, text=_say_legal(position, table, played))
    was_there = fault.code in (
        "left_the_table",
        "opening_uses_table",
        "bound_joker",
        "locked_joker",
    )
    changed = [meld for meld in table if meld not in position.entries]
    return replace(
        verdict,
        legal=False,
        reason=fault.code,
        text=say("Not legal: {fault}.", fault=fault),
        marked_before=_places(fault, position.entries, table) if was_there else (),
        marked_after=_places(fault, table, position.entries)
        if fault.code != "left_the_table" and changed
        else (),
    )


def check_written(
    table: WrittenTable,
    after: WrittenTable,
    hand: Written,
    rules: str | None,
    house: Mapping[str, object] | None,
    opened: bool,
) -> Check:
    """`check_move` from the notation. Without `rules`, `after` too may tell the game."""
    if rules is None:
        rules = default_game([*_lines(table), *_lines(after)], hand)
    return check_move(Position.parse(table, hand, rules, opened, house), after)


def _lines(written: WrittenTable) -> Sequence[Written]:
    return [written] if isinstance(written, str) else written


def _say_legal(position: Position, table: Table, played: Meld) -> str:
    if not position.must_open:
        return say("Legal: it plays {cards}.", cards=say_some(played))
    points = say_points(opening_points(position, table))
    return say(
        "Legal: it plays {cards}, and opens with {points}.", cards=say_some(played), points=points
    )


def _places(fault: Fault, table: Table, other: Sequence[Meld]) -> tuple[Place, ...]:
    """Of two copies, the one at fault is in the fault's meld, or else in one that has changed."""
    entries = sorted(
        range(len(table)), key=lambda at: (table[at] != fault.meld, table[at] in other)
    )
    left, found = fault.cards, []
    for entry in entries:
        for at, card in enumerate(table[entry]):
            if card in left:
                left = without(left, [card])
                found.append((entry, at))
    return tuple(sorted(found))
