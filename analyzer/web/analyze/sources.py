"""Under the picker: a position from a file or a saved game, and the house rules."""

from collections.abc import Callable

import streamlit as st

from analyzer.game.rule_words import describe
from analyzer.language import say, sentences
from analyzer.model.errors import InputError, RummyError
from analyzer.model.rules import PRESETS, Rules
from analyzer.puzzles.links import QUERY_KEYS, format_house, link_of, link_of_turn
from analyzer.web.choices import choose_one
from analyzer.web.rules.form import checked, house_form, house_of
from analyzer.web.rules.saved import save_form
from analyzer.web.text import plain, show_error, translated
from analyzer.web.uploads import uploaded_puzzle
from analyzer.web.visitor import own_games, turns_of

Order = Callable[[dict[str, str]], None]
_NOT_ABOUT_A_POSITION = ("draw", "hand_size", "starter_table", "rounds")


def show_house_rules(rules: Rules, order: Order, scope: str) -> None:
    if rules.house:
        st.caption(plain(sentences(*describe(rules), gap=" · ")))
    # Its many widgets are drawn only while it is open.
    house = st.expander(plain(say("House rules")), key=f"{scope}-house", on_change="rerun")
    if house.open:
        with house:
            _house_rules(rules, order, scope)


def show_sources(order: Order) -> None:
    upload, games = st.columns(2)
    with upload, st.expander(plain(say("Upload"))):
        if puzzle := uploaded_puzzle("analyze"):
            _use(say("Use this position"), link_of(puzzle), order)
    with games, st.expander(plain(say("From a game"))):
        try:
            _from_a_game(order)
        except RummyError as error:
            show_error(error)


def _use(label: str, link: dict[str, str], order: Order) -> None:
    if st.button(plain(label), type="primary"):
        order(dict.fromkeys(QUERY_KEYS, "") | link)


def _from_a_game(order: Order) -> None:
    titles = {game.id: game.title for game in own_games()}
    if not titles:
        st.caption(plain(say("Games that you play or import will be here.")))
    elif id := choose_one(say("Saved game"), titles):
        states = turns_of(id)
        last = len(states) - 1 if states else None
        if turn := st.selectbox(plain(say("Turn")), states, last, format_func=translated):
            _use(say("Use this turn"), link_of_turn(states[turn]), order)


def _house_rules(rules: Rules, order: Order, scope: str) -> None:
    preset, top = PRESETS[rules.name], st.container()
    house = house_form(preset, house_of(rules), scope, _NOT_ABOUT_A_POSITION)
    with top:
        try:
            # The deal is hidden here, so it must not stand in the way of a small deck.
            entered = checked(preset, {k: v for k, v in house.items() if v != getattr(preset, k)})
        except InputError as error:
            show_error(error)
            return
        if entered != rules:
            order({"rules": entered.name, "house": format_house(entered.house)})
        save_form(rules, scope)
