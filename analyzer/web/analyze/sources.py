"""Under the picker: a position from a file or a saved game, and the house rules."""

import streamlit as st

from analyzer.game.rule_words import describe
from analyzer.model.errors import InputError, RummyError
from analyzer.model.rules import PRESETS, Rules
from analyzer.web.analyze.edits import with_rules
from analyzer.web.analyze.history import History
from analyzer.web.analyze.sheet import Sheet
from analyzer.web.choices import choose_one
from analyzer.web.rules.form import checked, house_form, house_of
from analyzer.web.rules.saved import save_form
from analyzer.web.text import show_error
from analyzer.web.uploads import uploaded_puzzle
from analyzer.web.visitor import own_games, turns_of

_NOT_ABOUT_A_POSITION = ("draw", "hand_size", "starter_table", "rounds")


def show_sources(history: History) -> None:
    rules = history.sheet.game()
    if rules.house:
        st.caption(". ".join(describe(rules)) + ".")
    # Drawn only while it is open, since every tap on the page is a rerun.
    if (house := st.expander("House rules", key="analyze-house", on_change="rerun")).open:
        with house:
            _house_rules(history, rules)
    upload, games = st.columns(2)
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
    preset, top = PRESETS[rules.name], st.container()
    house = house_form(preset, house_of(rules), "analyze", _NOT_ABOUT_A_POSITION)
    with top:
        try:
            # The deal is hidden here, so it must not stand in the way of a small deck.
            entered = checked(preset, {k: v for k, v in house.items() if v != getattr(preset, k)})
        except InputError as error:
            show_error(error)
            return
        if entered != rules:
            history.put(with_rules(history.sheet, entered))
            st.rerun()
        save_form(rules, "analyze")
