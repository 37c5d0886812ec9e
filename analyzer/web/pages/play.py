"""The Play page: the first screen, or the room or lesson named in the address."""

from urllib.parse import urlsplit

import streamlit as st

from analyzer.api.service import Service, qr_code
from analyzer.api.site import is_loopback
from analyzer.game.rule_words import house_sentences, summary
from analyzer.language import say, translate_all
from analyzer.model.errors import RummyError
from analyzer.rooms.room import Room
from analyzer.web.assets import component
from analyzer.web.board.scene import STYLES
from analyzer.web.choices import remember
from analyzer.web.links import address_of
from analyzer.web.play.address import pasted_seat_key
from analyzer.web.play.lesson import lesson_query, show_lesson
from analyzer.web.play.lobby import PLAY, show_lobby
from analyzer.web.play.tutorial import slides
from analyzer.web.text import page_language, show_error, translated
from analyzer.web.visitor import ask, room_and_seat, visitor

_GAME_STYLES = (
    "room/panel.css",
    "room/game.css",
    "room/sheets.css",
    "room/slides.css",
    "room/room.css",
)


def show() -> None:
    if id := st.query_params.get("room") or st.query_params.get("game"):
        try:
            return _show_room(ask(Service.find, id).room)
        except RummyError as error:
            show_error(error)
    elif st.query_params.get("lesson"):
        try:
            return show_lesson()
        except RummyError as error:
            show_error(error)
    return show_lobby()


def _show_room(room: Room) -> None:
    """The table takes all that changes from the room's socket, which says who may see it."""
    if not room.is_playable:
        room_and_seat(room.id)
        st.info(
            translated(
                say("Only a game of people and this app's computer players can be played here.")
            )
        )
        review = address_of("review", {"game": room.id})
        st.link_button(translated(say("Review this game")), review, type="primary")
        return show_lobby()
    remember("for", PLAY)  # so that New game leads to one
    origin = visitor().origin
    link = f"{origin}/?room={room.id}"
    facts = {
        "room": room.id,
        "title": room.rules.title,
        "summary": summary(room.rules),
        "house": house_sentences(room.rules),
        "slides": slides(room.rules),
        "lesson": address_of("/", lesson_query(room.rules)),
        "link": link,
        "qr": qr_code(link),
        "reachable": not is_loopback(urlsplit(origin).hostname or ""),
        "seat_key": None if visitor().key in room.keys else pasted_seat_key(room.id),
    }
    component("room/room.js", *STYLES, *_GAME_STYLES)(
        key=f"table-{room.id}", data=translate_all(facts, page_language())
    )
    return None
