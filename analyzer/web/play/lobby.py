"""The first screen: a new game, a friend's room, the saved games, and how to play."""

import streamlit as st

from analyzer.api.service import Service
from analyzer.language import say
from analyzer.model.errors import RummyError
from analyzer.web.pages.table import show_tool_links
from analyzer.web.play.address import open_room, read_way
from analyzer.web.play.new_game import show_new_game
from analyzer.web.play.saved import show_games
from analyzer.web.play.tutorial import show_tutorial
from analyzer.web.text import show_error, translated
from analyzer.web.uploads import imported_game
from analyzer.web.visitor import ask, own_games


def show_lobby() -> None:
    with st.container(key="lobby"):
        st.title("Rummy Analyzer", anchor=False)
        left, right = st.columns(2, gap="large")
        with left:
            rules = show_new_game()
        with right:
            show_tool_links()
            _join_by_code()
            try:
                games = own_games()
            except RummyError as error:
                games = []
                show_error(error)
            if unfinished := [game for game in games if game.status != "over"]:
                st.subheader(translated(say("Unfinished games")), anchor=False)
                show_games(unfinished, "unfinished")
            show_tutorial(rules)
            if finished := [game for game in games if game.status == "over"]:
                with st.expander(translated(say("Finished games"))):
                    show_games(finished, "finished")
            with st.expander(translated(say("Import a game"))):
                if id := imported_game("play", "json"):
                    open_room(id)


def _join_by_code() -> None:
    with st.form("code", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        code = st.text_input(
            translated(say("A friend's room code")), placeholder="K7QF2M", autocomplete="off"
        )
        asked = st.form_submit_button(translated(say("Go to the room")))
    if asked and code.strip():
        try:
            way = read_way(code)
            open_room(ask(Service.find, way.room).room.id, way.seat_key)
        except RummyError as error:
            show_error(error)
