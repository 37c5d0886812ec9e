"""The Puzzles page: find the best play by hand."""

import streamlit as st

from analyzer.web.puzzles.modes import show_daily, show_misses, show_rush
from analyzer.web.puzzles.progress import show_progress
from analyzer.web.puzzles.rated import show_rated

_MODES = {
    "rated": show_rated,
    "daily": show_daily,
    "rush": show_rush,
    "misses": show_misses,
    "progress": show_progress,
}


def show() -> None:
    def switch() -> None:
        mode = st.session_state["puzzle-mode"]
        st.query_params.from_dict({} if mode == "rated" else {"mode": mode})

    mode = mode if (mode := st.query_params.get("mode", "")) in _MODES else "rated"
    st.session_state["puzzle-mode"] = mode
    st.segmented_control(
        "Way to train",
        _MODES,
        required=True,
        format_func=str.title,
        label_visibility="collapsed",
        key="puzzle-mode",
        on_change=switch,
    )
    _MODES[mode]()
