"""The widgets that set a game's house rules."""

from collections.abc import Callable, Collection, Mapping

import streamlit as st

from analyzer.language import capitalized, say
from analyzer.model.declaring import Group
from analyzer.model.errors import InputError
from analyzer.model.rules import HOUSE_KEYS, HOUSE_RULES, Rules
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
    shown = {
        key: rule
        for key, rule in HOUSE_RULES.items()
        if key not in hidden and not (rule.of_tiles and preset.pieces == "cards")
    }
    for group in Group:
        if keys := [key for key, rule in shown.items() if rule.group is group]:
            st.markdown(f"**{plain(group.value)}**")
        with st.container(horizontal=True, gap="small"):
            for key in keys:
                if is_new or f"{scope} {key}" not in state:
                    state[f"{scope} {key}"] = house[key]
                with st.container(width=290, gap=None):
                    house[key] = _widget(key, f"{scope} {key}")
                    st.caption(plain(shown[key].example))
    state[f"{scope} gave"] = dict(house)
    return house


def _widget(key: str, name: str) -> object:
    label, values = translated(HOUSE_RULES[key].label), HOUSE_RULES[key].values
    if isinstance(values, Mapping):
        labels = labelled({value: capitalized(words) for value, words in values.items()})
        return st.selectbox(label, list(values), format_func=labels, key=name)
    return _number(key, name) if isinstance(values, range) else st.toggle(label, key=name)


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
    rule, empty = HOUSE_RULES[key], say("Off")
    if rule.default is not None and isinstance(rule.values, range):
        empty = say("{least} to {most}", least=rule.values[0], most=rule.values[-1])
    label = translated(rule.label)
    return st.number_input(label, value=None, step=1, key=name, placeholder=translated(empty))


def checked(preset: Rules, house: Mapping[str, object], seats: int | None = None) -> Rules:
    """Raises `InputError`, which names the field as the form does."""
    if fault := fault_in(preset, house, seats):
        raise InputError(fault)
    return preset.with_house(house)
