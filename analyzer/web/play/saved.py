"""A visitor's saved games, as a list."""

from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import partial
from zoneinfo import ZoneInfo

import streamlit as st
from babel.dates import format_skeleton

from analyzer.api.service import Service
from analyzer.language import ENGLISH, say, sentences
from analyzer.model.errors import InputError, RummyError
from analyzer.model.rules import Rules
from analyzer.rooms.protocol import Listing
from analyzer.web.links import link_to
from analyzer.web.play.address import open_room
from analyzer.web.rules.saved import name_of, saved_sets
from analyzer.web.text import page_language, plain, show_error, translated
from analyzer.web.visitor import ask, asker

_LISTED, _MOST_LISTED = 3, 100


def show_games(games: list[Listing], key: str) -> None:
    sets = saved_sets()
    for game in games[: _MOST_LISTED if st.session_state.get(f"all {key}") else _LISTED]:
        with st.container(border=True):
            if st.session_state.get("removing") == game.id:
                _confirm(game, _title(game, sets))
            else:
                _row(game, _title(game, sets))
    if len(games) > _LISTED:
        label = say("Show all {count}", count=len(games))
        if len(games) > _MOST_LISTED:
            label = say("Show the latest {count}", count=_MOST_LISTED)
        st.toggle(translated(label), key=f"all {key}")


def _title(game: Listing, sets: dict[str, Rules]) -> str:
    """Under the name of the visitor's rule set, if it was played by one."""
    with suppress(InputError):
        if sets and game.rules and (name := name_of(Rules.preset(game.rules, game.house), sets)):
            return sentences(name, game.about, gap=" · ")
    return game.title


def _visitors_zone() -> tzinfo:
    """By its name if that is known here, since summer time may have begun or ended."""
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(st.context.timezone or "")
    return timezone(timedelta(minutes=-(st.context.timezone_offset or 0)))


def _when(seconds: float) -> str:
    time, language = datetime.fromtimestamp(seconds, _visitors_zone()), page_language()
    locale = "en_GB" if language == ENGLISH else language
    return ", ".join(format_skeleton(part, time, locale=locale) for part in ("MMMd", "Hm"))


def _row(game: Listing, title: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(f"{plain(title)}  \n:small[{plain(_when(game.updated))}]", width="stretch")
        if st.button(
            translated(say("Open")) if game.status == "over" else translated(say("Resume")),
            key=f"open {game.id}",
        ):
            open_room(game.id)
        with st.popover(translated(say("More")), type="tertiary", key=f"more-{game.id}"):
            _more(game)


def _more(game: Listing) -> None:
    if game.exportable:
        st.download_button(
            translated(say("Export record")),
            partial(asker(), Service.record, game.id),  # read only on a click: it holds the deal
            f"game-{game.id}.json",
            "application/json",
            key=f"export {game.id}",
            on_click="ignore",
        )
        if game.status == "playing":
            st.caption(
                translated(
                    say(
                        "It leaves out a half-made turn, and with other people the round under way."
                    )
                )
            )
    if game.rounds_over or game.status in ("round_over", "over"):
        link_to(translated(say("Review")), "review", {"game": game.id})
    label = translated(say("Leave for good") if game.shared else say("Delete for good"))
    st.button(label, key=f"delete {game.id}", on_click=_ask_about, args=(game.id,))


def _ask_about(id: str | None) -> None:
    st.session_state["removing"] = id


def _confirm(game: Listing, title: str) -> None:
    verb, question, after = say("Delete"), say("Delete this game?"), say("It cannot be undone.")
    if game.shared:
        verb, question = say("Leave"), say("Leave this game?")
        after = sentences(after, say("You give up your seat, and the others keep the game."))
    st.markdown(f"**{plain(question)}** {plain(after)}  \n:small[{plain(title)}]")
    with st.container(horizontal=True):
        sure = st.button(translated(verb), type="primary", key=f"sure {game.id}")
        st.button(
            translated(say("Keep it")), on_click=_ask_about, args=(None,), key=f"keep {game.id}"
        )
    if sure:
        try:
            ask(Service.remove, game.id)
        except RummyError as error:
            return show_error(error)
        _ask_about(None)
        st.rerun()
    return None
