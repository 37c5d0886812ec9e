"""Choices that several pages offer."""

from collections import Counter
from collections.abc import Collection, Mapping
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from analyzer.language import say
from analyzer.model.rules import PRESETS
from analyzer.web.assets import component
from analyzer.web.text import plain, translated

FIRST_GAME = "rummikub"  # the one that most people know
_COOKIE = "rummy_choices"


def recalled(key: str, among: Collection[str], usual: str) -> str:
    """What the visitor last chose, on any page of this visit or of an earlier one."""
    return chosen if (chosen := _remembered().get(key, "")) in among else usual


def remember(key: str, chosen: str) -> None:
    _remembered()[key] = chosen


def _remembered() -> dict[str, str]:
    earlier = dict(parse_qsl(st.context.cookies.get(_COOKIE, "")))
    choices: dict[str, str] = st.session_state.setdefault("remembered", earlier)
    return choices


def keep_choices() -> None:
    """Has the browser keep them for the next visit."""
    cookie = {"name": _COOKIE, "value": urlencode(_remembered())}
    component("common/cookie.js")(key="cookie", data=cookie)


def last_game(usual: str = FIRST_GAME) -> str:
    """The game last chosen on any page, which the next page starts with."""
    return recalled("game", PRESETS, usual)


def remember_game(name: str) -> None:
    remember("game", name)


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
