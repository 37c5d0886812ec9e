"""The house rules in a player's words, and the widgets that set them."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from analyzer.model.errors import located
from analyzer.model.rules import (
    HOUSE_CHOICES,
    HOUSE_KEYS,
    HOUSE_OPTIONAL,
    HOUSE_RANGES,
    JOKER_CHOICES,
    Rules,
    read_number,
)

LABELS = {
    "hand_size": "Dealt to each player",
    "rounds": "Rounds in a match",
    "jokers": "Jokers",
    "copies": "Copies of each",
    "min_meld": "Smallest meld",
    "opening_points": "Points to open",
    "suits": "Colours",
    "ranks": "Highest number",
    "jokers_per_meld": "Most jokers in a meld",
    "max_play": "Most played in a turn",
    "joker_value": "A joker counts",
    "ace_value": "An ace (or 1) counts",
    "court_value": "11 to 13 count",
    "ace": "The ace (or 1) in a run",
    "draw": "A player who does not play",
    "joker_moves": "A joker on the table",
    "replace_from": "What replaces a joker comes from",
    "must_play": "No drawing while a play exists",
    "distinct_suits": "No suit or colour twice in a set",
    "manipulate_after_opening": "Rearrange the table in the opening turn",
    "starter_table": "Start with two sets and four runs on the table",
    "replace_both_suits": "A joker in a set of three takes both missing suits to replace",
    "turn_seconds": "Seconds a turn",
}
CHOICE_LABELS = {
    "low": "Only starts a run",
    "high_or_low": "Starts or ends a run",
    "wrap": "Runs loop through it",
    "one": "Draws one",
    "until_playable": "Draws until they play",
    "free": "Moves freely",
    "replace": "Must be replaced first",
    "locked": "Locks its meld until replaced",
    "anywhere": "The hand or the table",
    "hand": "The hand",
}
_CHOICES = HOUSE_CHOICES | JOKER_CHOICES
_USUAL_SECONDS = 120

House = dict[str, object]


def label_of(key: str) -> str:
    return LABELS.get(key) or key.replace("_", " ").capitalize()


def describe(rules: Rules) -> list[str]:
    """A line for each rule that differs from the preset."""
    words = {"True": "yes", "False": "no", "None": "off", **CHOICE_LABELS}
    return [
        f"{label_of(key)}: {words.get(str(value), str(value)).lower()}"
        for key, value in rules.house.items()
    ]


def summary(rules: Rules) -> str:
    facts = [f"{rules.hand_size} {rules.pieces} each"]
    facts += [f"{rules.jokers} joker{'s' * (rules.jokers > 1)}"] * bool(rules.jokers)
    if rules.binds_jokers:
        locks = rules.joker_moves == "locked"
        facts.append("a joker locks its meld" if locks else "replace a joker to move it")
    facts += [f"open with {rules.opening_points} points"] * bool(rules.opening_points)
    facts += [f"melds of {rules.min_meld} or more"] * (rules.min_meld != 3)
    facts += ["runs loop"] * (rules.ace == "wrap")
    facts += ["aces high or low"] * (rules.ace == "high_or_low")
    facts.append(
        "draw until you can play" if rules.draw == "until_playable" else "play or draw one"
    )
    facts += [f"at most {rules.max_play} {rules.pieces} a turn"] * bool(rules.max_play)
    facts += [f"{rules.turn_seconds} seconds a turn"] * bool(rules.turn_seconds)
    facts += [f"{rules.rounds} rounds"] * (rules.rounds > 1)
    return ", ".join(facts) + "."


def house_form(preset: Rules, before: Mapping[str, Any]) -> House:
    """The house rules as entered, which `checked` reads. The widgets start at `before`."""
    fixed = ("turn_seconds", *(("suits", "ranks") if preset.pieces == "cards" else ()))
    keys = [key for key in dict.fromkeys((*LABELS, *HOUSE_KEYS)) if key not in fixed]
    start = {key: before.get(key, getattr(preset, key)) for key in keys}
    house: House = {}
    with st.container(horizontal=True):
        for key in filter(HOUSE_RANGES.__contains__, keys):
            house[key] = _number(key, start[key], f"{preset.name} {key}")
    with st.container(horizontal=True):
        for key, choices in _CHOICES.items():
            house[key] = st.selectbox(
                label_of(key),
                choices,
                choices.index(start[key]),
                format_func=lambda choice: CHOICE_LABELS.get(choice, choice),
                key=f"{preset.name} {key}",
                width=230,
            )
    for key in keys:
        if key not in house:
            house[key] = st.toggle(label_of(key), start[key], key=f"{preset.name} {key}")
    return house


def timer_form(before: int | None) -> int | None:
    """The seconds a turn as entered; None for no timer."""
    if not st.toggle("Turn timer", before is not None, key="timer"):
        return None
    return _number("turn_seconds", _USUAL_SECONDS if before is None else before, "seconds") or 0


def _number(key: str, value: int | None, name: str) -> int | None:
    # With bounds of its own, the widget would drop a wrong value and keep the last one in silence.
    st.session_state.setdefault(name, value)
    placeholder = "Off" if key in HOUSE_OPTIONAL else "{} to {}".format(*HOUSE_RANGES[key])
    return st.number_input(
        label_of(key), value=None, step=1, key=name, width=150, placeholder=placeholder
    )


def checked(preset: Rules, house: Mapping[str, object], seconds: int | None) -> Rules:
    """Raises `InputError`, which names the field and its range."""
    house = {**house, "turn_seconds": seconds}
    for key, (low, high) in HOUSE_RANGES.items():
        if key in house and not (key in HOUSE_OPTIONAL and house[key] is None):
            with located(label_of(key)):
                read_number(house[key], low, high)
    return preset.with_house(house)
