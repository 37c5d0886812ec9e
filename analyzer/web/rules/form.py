"""The widgets that set a game's house rules."""

from collections.abc import Collection, Mapping

import streamlit as st

from analyzer.model.errors import located
from analyzer.model.rules import (
    HOUSE_CHOICES,
    HOUSE_KEYS,
    HOUSE_OPTIONAL,
    HOUSE_RANGES,
    Rules,
    read_number,
)
from analyzer.web.rules.words import CHOICE_LABELS, GROUPS, LABELS

_USUAL_SECONDS = 120

House = dict[str, object]


def house_of(rules: Rules) -> House:
    """Every house rule, and not only those that differ from the preset."""
    return {key: getattr(rules, key) for key in HOUSE_KEYS}


def house_form(preset: Rules, house: House, scope: str, hidden: Collection[str] = ()) -> House:
    """`house` with what has been entered, which `checked` reads.

    The widgets are set to `house` only when that is not what they last gave, so typing is not lost.
    """
    state, house = st.session_state, house_of(preset) | house
    is_new = state.get(f"{scope} gave") != house
    hidden = {*hidden, *(("suits", "ranks") if preset.pieces == "cards" else ())}
    for title, examples in GROUPS.items():
        if keys := [key for key in examples if key not in hidden]:
            st.markdown(f"**{title}**")
        with st.container(horizontal=True, gap="small"):
            for key in keys:
                if is_new or f"{scope} {key}" not in state:
                    state[f"{scope} {key}"] = house[key]
                with st.container(width=290, gap=None):
                    house[key] = _widget(key, f"{scope} {key}")
                    st.caption(examples[key][1])
    state[f"{scope} gave"] = dict(house)
    return house


def _widget(key: str, name: str) -> object:
    if key in HOUSE_CHOICES:
        label = CHOICE_LABELS.__getitem__
        return st.selectbox(LABELS[key], HOUSE_CHOICES[key], format_func=label, key=name)
    return _number(key, name) if key in HOUSE_RANGES else st.toggle(LABELS[key], key=name)


def timer_form(before: int | None) -> int | None:
    """The seconds a turn as entered; None for no timer."""
    st.session_state.setdefault("timer", before is not None)
    if not st.toggle("Turn timer", key="timer"):
        return None
    st.session_state.setdefault("seconds", _USUAL_SECONDS if before is None else before)
    with st.container(width=150):
        return _number("turn_seconds", "seconds") or 0


def _number(key: str, name: str) -> int | None:
    # With bounds of its own, the widget would drop a wrong value and keep the last one in silence.
    placeholder = "Off" if key in HOUSE_OPTIONAL else "{} to {}".format(*HOUSE_RANGES[key])
    return st.number_input(LABELS[key], value=None, step=1, key=name, placeholder=placeholder)


def checked(preset: Rules, house: Mapping[str, object]) -> Rules:
    """Raises `InputError`, which names the field and its range."""
    for key, (low, high) in HOUSE_RANGES.items():
        if key in house and not (key in HOUSE_OPTIONAL and house[key] is None):
            with located(LABELS[key]):
                read_number(house[key], low, high)
    return preset.with_house(house)
