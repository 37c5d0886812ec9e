"""Going to a room."""

from typing import NamedTuple
from urllib.parse import parse_qs

import streamlit as st


class Way(NamedTuple):
    room: str
    seat_key: str | None = None  # of a private link


def read_way(typed: str) -> Way:
    """A room's code, or a whole link to it: an invitation, a private link, or a review."""
    address, _, fragment = typed.strip().partition("#")
    query, key = parse_qs(address.rpartition("?")[2]), parse_qs(fragment).get("seat")
    room = (query.get("room") or query.get("game") or [address])[0]
    return Way(room, key[0] if key else None)


def open_room(id: str, seat_key: str | None = None) -> None:
    st.session_state["way in"] = Way(id, seat_key)
    st.query_params.from_dict({"room": id})
    st.rerun()


def pasted_seat_key(id: str) -> str | None:
    way: Way = st.session_state.get("way in", Way(id))
    return way.seat_key if way.room == id else None
