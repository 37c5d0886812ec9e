"""What is wrong with the house rules in a form, in the words of its fields."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from analyzer.game.deal import MIN_SEATS, deal
from analyzer.language import say
from analyzer.model.declaring import ConflictError, say_conflict
from analyzer.model.errors import InputError, located
from analyzer.model.notation.speech import say_pieces
from analyzer.model.rules import HOUSE_RULES, Rules


def fault_in(preset: Rules, house: Mapping[str, Any], seats: int | None = None) -> str | None:
    """With `seats`, the rules must also allow a deal for so many."""
    try:
        for key, value in house.items():
            with located(HOUSE_RULES[key].label):
                HOUSE_RULES[key].read(value)
        rules = replace(preset, **house)
    except ConflictError as error:
        first, second = (say("“{rule}”", rule=HOUSE_RULES[key].label) for key in error.keys)
        return say("{sentence}.", sentence=say_conflict(first, second, error.why))
    except InputError as error:
        return str(error)
    if fault := _too_few(rules, seats or MIN_SEATS):
        return fault
    try:
        if seats and rules.starter_table:
            deal(rules, seats, 0)
    except InputError:
        label = HOUSE_RULES["starter_table"].label
        return say("This deck cannot lay out the table for “{rule}”.", rule=label)
    return None


def _too_few(rules: Rules, seats: int) -> str | None:
    if seats * rules.hand_size <= len(rules.deck):
        return None
    return say(
        "{seats} hands of {size} need {cards}, but the deck has {deck}. "
        "“{rule}” can be {most} at most.",
        size=rules.hand_size,
        cards=say_pieces(rules.pieces, seats * rules.hand_size),
        deck=len(rules.deck),
        seats=seats,
        rule=HOUSE_RULES["hand_size"].label,
        most=len(rules.deck) // seats,
    )
