"""A visitor's saved games, as a list."""

from datetime import datetime
from functools import partial

import streamlit as st

from analyzer.api.service import Service
from analyzer.model.errors import RummyError
from analyzer.rooms.protocol import Listing
from analyzer.web.links import link_to
from analyzer.web.play.address import open_room
from analyzer.web.text import plain, show_error
from analyzer.web.visitor import ask, asker

_LISTED, _MOST_LISTED = 3, 100


def show_games(games: list[Listing], key: str) -> None:
    for game in games[: _MOST_LISTED if st.session_state.get(f"all {key}") else _LISTED]:
        with st.container(border=True):
            if st.session_state.get("removing") == game.id:
                _confirm(game)
            else:
                _row(game)
    if len(games) > _LISTED:
        label = f"all {len(games)}" if len(games) <= _MOST_LISTED else f"the latest {_MOST_LISTED}"
        st.toggle(f"Show {label}", key=f"all {key}")


def _row(game: Listing) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        when = datetime.fromtimestamp(game.updated).strftime("%d %b, %H:%M")
        st.markdown(f"{plain(game.title)}  \n:small[{when}]", width="stretch")
        if st.button("Open" if game.status == "over" else "Resume", key=f"open {game.id}"):
            open_room(game.id)
        with st.popover("More", type="tertiary", key=f"more-{game.id}"):
            _more(game)


def _more(game: Listing) -> None:
    if game.exportable:
        st.download_button(
            "Export record",
            partial(asker(), Service.record, game.id),  # read only on a click: it holds the deal
            f"game-{game.id}.json",
            "application/json",
            key=f"export {game.id}",
            on_click="ignore",
        )
        if game.status == "playing":
            st.caption("It leaves out a half-made turn, and with other people the round under way.")
    if game.status in ("round_over", "over"):
        link_to("Review", "review", {"game": game.id})
    label = "Leave for good" if game.shared else "Delete for good"
    st.button(label, key=f"delete {game.id}", on_click=_ask_about, args=(game.id,))


def _ask_about(id: str | None) -> None:
    st.session_state["removing"] = id


def _confirm(game: Listing) -> None:
    verb = "Leave" if game.shared else "Delete"
    after = "You give up your seat, and the others keep the game." if game.shared else ""
    st.markdown(
        f"**{verb} this game?** It cannot be undone. {after}  \n:small[{plain(game.title)}]"
    )
    with st.container(horizontal=True):
        sure = st.button(verb, type="primary", key=f"sure {game.id}")
        st.button("Keep it", on_click=_ask_about, args=(None,), key=f"keep {game.id}")
    if sure:
        try:
            ask(Service.remove, game.id)
        except RummyError as error:
            return show_error(error)
        _ask_about(None)
        st.rerun()
    return None
