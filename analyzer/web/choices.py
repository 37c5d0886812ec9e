"""Choices that several pages offer."""

from collections import Counter
from collections.abc import Mapping

import streamlit as st

from analyzer.language import say
from analyzer.model.rules import PRESETS
from analyzer.web.text import plain, translated


def last_game() -> str:
    """The game last chosen on any page, which the next page starts with."""
    name: str = st.session_state.get("last game", next(iter(PRESETS)))
    return name


def remember_game(name: str) -> None:
    st.session_state["last game"] = name


def choose_one(label: str, titles: Mapping[str, str]) -> str | None:
    """The key of the title chosen. A selectbox goes by its labels, so twins get a number."""
    seen = Counter[str]()
    keys: dict[str, str] = {}
    for key, title in titles.items():
        numbered = title = translated(title)
        while numbered in keys:
            seen[title] += 1
            numbered = f"{title} ({seen[title] + 1})"
        keys[numbered] = key
    chosen = st.selectbox(plain(label), keys, None, placeholder=translated(say("Choose one")))
    return None if chosen is None else keys[chosen]
