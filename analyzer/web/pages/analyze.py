"""The Analyze page. The browser keeps the position and asks the engine's routes about it.

Python adds the forms below it, and hands what they give to the browser as an `order`.
"""

import secrets

import streamlit as st

from analyzer.api.photos import UPLOAD_BYTES
from analyzer.model.rules import PRESETS, Rules
from analyzer.puzzles.links import format_house
from analyzer.puzzles.setup.position import Setup
from analyzer.web.analyze.sources import show_sources
from analyzer.web.assets import component
from analyzer.web.board.scene import STYLES, as_json
from analyzer.web.choices import last_game, remember_game
from analyzer.web.rules.saved import saved_sets
from analyzer.web.visitor import visitor

_RULES, _TOLD, _ORDER = "analyze rules", "analyze told", "analyze order"
_STYLES = (*STYLES, *(f"analyze/{name}.css" for name in ("page", "picker", "photos", "answer")))


def show() -> None:
    games = [{"title": game.title, "rules": game.name} for game in PRESETS.values()]
    data = {
        "games": games + [{"title": name} | _keys(game) for name, game in saved_sets().items()],
        "lastGame": last_game(),
        "order": st.session_state.get(_ORDER),
        "origin": visitor().origin,
        "uploadBytes": UPLOAD_BYTES,
        "run": secrets.token_hex(4),  # so that the page looks at its address after each run
    }
    page = component("analyze/page.js", *_STYLES)
    told = page(key="analysis", data=as_json(data), on_rules_change=lambda: None).rules
    if isinstance(told, dict) and told != st.session_state.get(_TOLD):
        st.session_state[_TOLD] = told
        _note_rules(told)
    show_sources(st.session_state.get(_RULES) or Rules.preset(last_game()), _order)


def _keys(rules: Rules) -> dict[str, str]:
    return {"rules": rules.name, "house": format_house(rules.house)}


def _note_rules(keys: dict[str, str]) -> None:
    """The form of house rules shows the rules of the browser's position."""
    rules = Setup(rules=str(keys.get("rules")), house=str(keys.get("house"))).game()
    st.session_state[_RULES] = rules
    remember_game(rules.name)


def _order(fields: dict[str, str]) -> None:
    """Have the browser replace these keys of its position."""
    st.session_state[_ORDER] = {"id": secrets.token_hex(4), "fields": fields}
    _note_rules(fields)
    st.rerun()
