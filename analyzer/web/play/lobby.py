"""The first screen: it asks what the visitor has come for, and offers that."""

import streamlit as st

from analyzer.api.service import Service
from analyzer.language import say
from analyzer.model.errors import RummyError
from analyzer.model.rules import Rules
from analyzer.web.choices import recalled, remember
from analyzer.web.pages import puzzles
from analyzer.web.pages.table import show_tool_links
from analyzer.web.play.address import open_room, read_way
from analyzer.web.play.lesson import offer_lesson
from analyzer.web.play.new_game import choose_rules, show_new_game
from analyzer.web.play.saved import show_games
from analyzer.web.play.tutorial import show_tutorial
from analyzer.web.rules.form import labelled
from analyzer.web.text import show_error, translated
from analyzer.web.uploads import imported_game
from analyzer.web.visitor import ask, own_games

PLAY, REAL_TABLE, PRACTICE = "play", "table", "practice"
_PURPOSES = {
    PLAY: say("To play"),
    REAL_TABLE: say("Help at a real table"),
    PRACTICE: say("To practise"),
}


def show_lobby() -> None:
    with st.container(key="lobby"):
        st.title("Rummy Analyzer", anchor=False)
        purpose = _ask_purpose()
        if purpose == REAL_TABLE:
            show_tool_links()
            return
        left, right = st.columns(2, gap="large")
        with left:
            rules = show_new_game() if purpose == PLAY else _offer_practice()
        with right:
            if purpose == PLAY:
                offer_lesson(rules, "secondary")
                _join_by_code()
                _show_saved_games()
            show_tutorial(rules)


def _ask_purpose() -> str:
    """A link to some rules, or with `for=play`, leads to a new game whatever was chosen before."""
    if "for" in st.query_params or "rules" in st.query_params:
        st.session_state["purpose"] = PLAY
        st.query_params.pop("for", None)
    st.session_state.setdefault("purpose", recalled("for", _PURPOSES, PLAY))
    st.pills(
        translated(say("What have you come for?")),
        list(_PURPOSES),
        required=True,
        format_func=labelled(_PURPOSES),
        wrap=True,
        key="purpose",
    )
    remember("for", purpose := str(st.session_state["purpose"]))
    return purpose


def _offer_practice() -> Rules:
    rules = choose_rules()
    with st.container(key="go"):
        offer_lesson(rules, "primary")
    page = st.Page(puzzles.show, url_path="puzzles")
    with st.container(key="tools", horizontal=True, gap="small"):
        st.page_link(page, label=translated(say("Try a puzzle")), icon=":material/extension:")
        daily = translated(say("Today's puzzle"))
        st.page_link(page, label=daily, icon=":material/today:", query_params={"mode": "daily"})
    return rules


def _show_saved_games() -> None:
    try:
        games = own_games()
    except RummyError as error:
        games = []
        show_error(error)
    if unfinished := [game for game in games if game.status != "over"]:
        st.subheader(translated(say("Unfinished games")), anchor=False)
        show_games(unfinished, "unfinished")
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
