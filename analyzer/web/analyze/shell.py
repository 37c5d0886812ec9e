"""What Analyze and Real table share. static/analyze/shell.js is the browser's side of it."""

import secrets

import streamlit as st

from analyzer.api.photos import UPLOAD_BYTES
from analyzer.model.rules import PRESETS, Rules
from analyzer.puzzles.links import format_house
from analyzer.puzzles.setup.position import Setup
from analyzer.web.assets import component
from analyzer.web.board.scene import STYLES, as_json
from analyzer.web.choices import last_game, remember_game
from analyzer.web.rules.saved import saved_sets
from analyzer.web.visitor import visitor

_STYLES = (*STYLES, *(f"analyze/{name}.css" for name in ("page", "picker", "photos", "answer")))


class Shell:
    """The browser keeps the position. The forms below it hand over what they give as an `order`."""

    def __init__(self, key: str, script: str, *styles: str) -> None:
        self.key, self._script, self._styles = key, script, (*_STYLES, *styles)

    def show(self) -> Rules | None:
        """Gives the rules that the browser has on show, if any."""
        games = [{"title": game.title, "rules": game.name} for game in PRESETS.values()]
        games += [
            {"title": name, "rules": game.name, "house": format_house(game.house)}
            for name, game in saved_sets().items()
        ]
        data = {
            "games": games,
            "lastGame": last_game("manipulation"),
            "order": st.session_state.get(f"{self.key} order"),
            "origin": visitor().origin,
            "uploadBytes": UPLOAD_BYTES,
            "run": secrets.token_hex(4),  # so that the page looks at its address after each run
        }
        page = component(self._script, *self._styles)
        told = page(key=self.key, data=as_json(data), on_rules_change=lambda: None).rules
        if isinstance(told, dict) and told != st.session_state.get(f"{self.key} told"):
            st.session_state[f"{self.key} told"] = told
            self._note_rules(told)
        rules: Rules | None = st.session_state.get(f"{self.key} rules")
        return rules

    def order(self, fields: dict[str, str]) -> None:
        """Have the browser replace these keys of its position."""
        st.session_state[f"{self.key} order"] = {"id": secrets.token_hex(4), "fields": fields}
        self._note_rules(fields)
        st.rerun()

    def _note_rules(self, keys: dict[str, str]) -> None:
        rules = None
        if "rules" in keys:
            rules = Setup(rules=str(keys["rules"]), house=str(keys.get("house"))).game()
            remember_game(rules.name)
        st.session_state[f"{self.key} rules"] = rules
