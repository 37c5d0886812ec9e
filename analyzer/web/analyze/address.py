"""The history of a session, kept in step with the page's address."""

import time
from dataclasses import dataclass, field

import streamlit as st

from analyzer.web.analyze.edits import with_game
from analyzer.web.analyze.history import History
from analyzer.web.analyze.sheet import Sheet
from analyzer.web.choices import last_game, remember_game

_LAG = 1.5  # seconds in which a browser may still send an address that has been replaced


@dataclass
class _Address:
    version: str = ""  # of the sheet that it was last known to hold
    replaced: dict[str, float] = field(default_factory=dict)  # when, by version


def current_history() -> History:
    history: History = st.session_state.setdefault("analyze history", History())
    return history


def follow_address(history: History, has_acted: bool) -> None:
    """Open a new link, or one that Back leads to. Then make the address hold the sheet."""
    address: _Address = st.session_state.setdefault("analyze address", _Address())
    linked, now = Sheet.from_link(st.query_params.to_dict()), time.monotonic()
    address.replaced = {version: at for version, at in address.replaced.items() if now - at < _LAG}
    is_late = has_acted or linked.version in address.replaced
    # An address without a position means a visit to another page, and loses nothing.
    if linked.link and not address.version:
        history.sheet = linked
    elif linked.link and linked.version != address.version and not is_late:
        history.put(linked)
    elif history.sheet.is_blank and not has_acted and last_game() != history.sheet.game().name:
        history.sheet = with_game(history.sheet, last_game())
    sheet = history.sheet
    remember_game(sheet.game().name)
    # A first visit's address stays bare, so that one Back leaves the page.
    if sheet.link != linked.link and (linked.link or history.earlier or not sheet.is_blank):
        st.query_params.from_dict(sheet.link)
        address.replaced[linked.version] = now
    address.version = sheet.version
