"""Under the picker: a position from a file or a saved game, and the house rules."""

from functools import partial
from typing import Any

import streamlit as st

from analyzer.model.errors import InputError, RummyError
from analyzer.model.rules import HOUSE_CHOICES, HOUSE_RANGES, JOKER_CHOICES, Rules
from analyzer.web.analyze.edits import with_rules
from analyzer.web.analyze.history import History
from analyzer.web.analyze.sheet import Sheet
from analyzer.web.choices import choose_one
from analyzer.web.play.house import CHOICE_LABELS, LABELS, describe
from analyzer.web.text import show_error
from analyzer.web.uploads import uploaded_puzzle
from analyzer.web.visitor import own_games, turns_of

_POSITION_RULES = (
    *("jokers", "copies", "min_meld", "opening_points", "suits", "ranks"),
    *("jokers_per_meld", "max_play", "joker_value", "ace_value", "court_value"),
    *("ace", "joker_moves", "replace_from"),
    *("replace_both_suits", "distinct_suits", "manipulate_after_opening"),
)


def show_sources(history: History) -> None:
    rules = history.sheet.game()
    if rules.house:
        st.caption(". ".join(describe(rules)) + ".")
    house, upload, games = st.columns(3)
    with house, st.expander("House rules"):
        _house_rules(history, rules)
    with upload, st.expander("Upload"):
        if puzzle := uploaded_puzzle("analyze"):
            sheet = Sheet.of(puzzle)
            st.button("Use this position", type="primary", on_click=history.put, args=(sheet,))
    with games, st.expander("From a game"):
        try:
            _from_a_game(history)
        except RummyError as error:
            show_error(error)


def _from_a_game(history: History) -> None:
    titles = {game.id: game.title for game in own_games()}
    if not titles:
        st.caption("Games that you play or import will be here.")
    elif id := choose_one("Saved game", titles):
        states = turns_of(id)
        turn = st.selectbox("Turn", states, len(states) - 1 if states else None)
        if turn is not None:
            sheet = Sheet.of_turn(states[turn])
            st.button("Use this turn", type="primary", on_click=history.put, args=(sheet,))


def _house_rules(history: History, rules: Rules) -> None:
    def change(key: str) -> None:
        try:
            house = {key: st.session_state[f"analyze-house-{key}"]}
            history.put(with_rules(history.sheet, history.sheet.game().with_house(house)))
        except InputError as error:
            st.session_state["analyze house error"] = error

    if error := st.session_state.pop("analyze house error", None):
        show_error(error)
    choices = HOUSE_CHOICES | JOKER_CHOICES
    with st.container(horizontal=True):
        for key in _POSITION_RULES:
            if key in ("suits", "ranks") and rules.pieces == "cards":
                continue
            name = f"analyze-house-{key}"
            bound: dict[str, Any] = {"key": name, "on_change": partial(change, key)}
            if name not in st.session_state or st.session_state[name] != getattr(rules, key):
                st.session_state[name] = getattr(rules, key)
            if key in HOUSE_RANGES:
                st.number_input(LABELS[key], value=None, step=1, width=150, **bound)
            elif key in choices:
                label = CHOICE_LABELS.__getitem__
                st.selectbox(LABELS[key], choices[key], format_func=label, width=230, **bound)
            else:
                st.toggle(LABELS[key], **bound)
