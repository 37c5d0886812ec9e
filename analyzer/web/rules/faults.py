"""What is wrong with the house rules in a form, in the words of its fields."""

from collections.abc import Mapping
from typing import Any

from analyzer.game.deal import MIN_SEATS, deal
from analyzer.game.rule_words import LABELS
from analyzer.language import say
from analyzer.model.errors import InputError, located
from analyzer.model.notation.speech import say_pieces
from analyzer.model.rules import HOUSE_KEYS, HOUSE_OPTIONAL, HOUSE_RANGES, Rules, read_number


def fault_in(preset: Rules, house: Mapping[str, object], seats: int | None = None) -> str | None:
    """With `seats`, the rules must also allow a deal for so many."""
    for key, (low, high) in HOUSE_RANGES.items():
        if key in house and not (key in HOUSE_OPTIONAL and house[key] is None):
            try:
                with located(LABELS[key]):
                    read_number(house[key], low, high)
            except InputError as error:
                return str(error)
    chosen = {key: house.get(key, getattr(preset, key)) for key in HOUSE_KEYS}
    if fault := _conflict(chosen) or _too_few(preset, chosen, seats or MIN_SEATS):
        return fault
    try:
        rules = preset.with_house(house)
    except InputError as error:
        return str(error)
    try:
        if seats and rules.starter_table:
            deal(rules, seats, 0)
    except InputError:
        return say("This deck cannot lay out the table for “{rule}”.", rule=LABELS["starter_table"])
    return None


def _conflict(rule: Mapping[str, Any]) -> str | None:
    if rule["max_play"] and rule["max_play"] < rule["min_meld"]:
        return say(
            "“{most}” cannot be less than “{least}”, or nobody could lay a meld.",
            most=LABELS["max_play"],
            least=LABELS["min_meld"],
        )
    binds_jokers = rule["jokers"] and rule["joker_moves"] != "free"
    if rule["replace_both_suits"] and binds_jokers and rule["suits"] != 4:
        return say("“{rule}” works only with 4 colours.", rule=LABELS["replace_both_suits"])
    return None


def _too_few(preset: Rules, rule: Mapping[str, Any], seats: int) -> str | None:
    deck = rule["suits"] * rule["ranks"] * rule["copies"] + rule["jokers"]
    if seats * rule["hand_size"] <= deck:
        return None
    return say(
        "{seats} hands of {size} need {cards}, but the deck has {deck}. "
        "“{rule}” can be {most} at most.",
        size=rule["hand_size"],
        cards=say_pieces(preset.pieces, seats * rule["hand_size"]),
        deck=deck,
        seats=seats,
        rule=LABELS["hand_size"],
        most=deck // seats,
    )
