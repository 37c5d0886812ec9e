"""The widgets that set a game's house rules."""

from collections.abc import Callable, Collection, Mapping

import streamlit as st

from analyzer.game.rule_words import CHOICE_LABELS, GROUPS, LABELS
from analyzer.language import say
from analyzer.model.errors import InputError
from analyzer.model.rules import (
    HOUSE_CHOICES,
    HOUSE_KEYS,
    HOUSE_OPTIONAL,
    HOUSE_RANGES,
    Rules,
)
from analyzer.web.rules.faults import fault_in
from analyzer.web.text import plain, translated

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
            st.markdown(f"**{plain(title)}**")
        with st.container(horizontal=True, gap="small"):
            for key in keys:
                if is_new or f"{scope} {key}" not in state:
                    state[f"{scope} {key}"] = house[key]
                with st.container(width=290, gap=None):
                    house[key] = _widget(key, f"{scope} {key}")
                    st.caption(plain(examples[key][1]))
    state[f"{scope} gave"] = dict(house)
    return house


def _widget(key: str, name: str) -> object:
    label = translated(LABELS[key])
    if key in HOUSE_CHOICES:
        return st.selectbox(
            label, HOUSE_CHOICES[key], format_func=labelled(CHOICE_LABELS), key=name
        )
    return _number(key, name) if key in HOUSE_RANGES else st.toggle(label, key=name)


def labelled(labels: Mapping[str, str]) -> Callable[[str], str]:
    """A `format_func`, which Streamlit may also call when it does not know the visitor."""
    return {key: translated(label) for key, label in labels.items()}.__getitem__


def timer_form(before: int | None) -> int | None:
    """The seconds a turn as entered; None for no timer."""
    st.session_state.setdefault("timer", before is not None)
    if not st.toggle(translated(say("Turn timer")), key="timer"):
        return None
    st.session_state.setdefault("seconds", _USUAL_SECONDS if before is None else before)
    with st.container(width=150):
        return _number("turn_seconds", "seconds") or 0


def _number(key: str, name: str) -> int | None:
    # With bounds of its own, the widget would drop a wrong value and keep the last one in silence.
    low, high = HOUSE_RANGES[key]
    empty = say("Off") if key in HOUSE_OPTIONAL else say("{least} to {most}", least=low, most=high)
    label = translated(LABELS[key])
    return st.number_input(label, value=None, step=1, key=name, placeholder=translated(empty))


def checked(preset: Rules, house: Mapping[str, object], seats: int | None = None) -> Rules:
    """Raises `InputError`, which names the field as the form does."""
    if fault := fault_in(preset, house, seats):
        raise InputError(fault)
    return preset.with_house(house)
