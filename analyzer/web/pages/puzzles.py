"""The Puzzles page. The trainer runs in the browser, and asks the routes under /api/puzzles."""

import secrets

import streamlit as st

from analyzer.language import say
from analyzer.model.rules import PRESETS
from analyzer.puzzles.tasks import check_playable
from analyzer.web.assets import component
from analyzer.web.board.scene import STYLES, as_json
from analyzer.web.choices import last_game, remember_game
from analyzer.web.puzzles.progress import show_progress
from analyzer.web.rules.saved import rules_query, saved_sets
from analyzer.web.text import plain
from analyzer.web.uploads import uploaded_puzzle

_MODES = {
    "rated": say("Rated"),
    "daily": say("Daily"),
    "rush": say("Rush"),
    "misses": say("Misses"),
    "progress": say("Progress"),
}


def show() -> None:
    mode = mode if (mode := st.query_params.get("mode", "")) in _MODES else "rated"
    _offer_modes(mode)
    if mode == "progress":
        show_progress()
        return
    board, upload = st.container(), None
    if mode == "rated":
        with st.expander(plain(say("Upload a puzzle"))):
            upload = uploaded_puzzle("puzzles", check_playable)
    data = {
        "lastGame": last_game(),
        "ruleSets": [[name, rules_query(rules)] for name, rules in saved_sets().items()],
        "upload": upload and upload.to_keys(),
        "run": secrets.token_hex(4),  # so that the trainer looks at its address after each run
    }
    trainer = component("puzzles/trainer.js", *STYLES, "puzzles/trainer.css")
    with board:
        told = trainer(key="trainer", data=as_json(data), on_game_change=lambda: None)
    if (game := str(told.game)) in PRESETS:
        remember_game(game)


def _offer_modes(mode: str) -> None:
    """It uses no callback: after a phone's sleep, Streamlit's new session would not call one."""
    with st.container(key="puzzle-mode"):
        chosen = st.segmented_control(
            plain(say("Way to train")),
            _MODES,
            default=mode,
            required=True,
            format_func=lambda mode: plain(_MODES[mode]),
            label_visibility="collapsed",
            key=f"from-{mode}",
        )
    if chosen != mode:
        st.query_params.from_dict({} if chosen == "rated" else {"mode": chosen})
        st.rerun()
