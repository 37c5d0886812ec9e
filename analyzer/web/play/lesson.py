"""The newcomer's lesson: its page, and the way to it."""

from typing import Literal

import streamlit as st

from analyzer.language import say
from analyzer.model.rules import Rules
from analyzer.puzzles.course import exercises
from analyzer.puzzles.links import format_house, from_query
from analyzer.puzzles.teaching import drawing_rule
from analyzer.web.assets import component
from analyzer.web.board.scene import STYLES, as_json
from analyzer.web.text import translated


def lesson_query(rules: Rules) -> dict[str, str]:
    return {"lesson": rules.name} | ({"house": format_house(rules.house)} if rules.house else {})


def offer_lesson(rules: Rules, kind: Literal["primary", "secondary"]) -> None:
    label = translated(say("Learn {game} in a few moves", game=rules.title))
    if st.button(label, icon=":material/school:", type=kind, width="stretch", key="learn"):
        st.query_params.from_dict(lesson_query(rules))
        st.rerun()


def show_lesson() -> None:
    """For the rules in the address. Raises `InputError` if they cannot be read."""
    named = {"rules": st.query_params["lesson"], "house": st.query_params.get("house", "")}
    rules = from_query(named).position.rules
    data = {
        "named": named,
        "exercises": [
            {"code": each.code, "title": each.title, "text": each.text} for each in exercises(rules)
        ],
        "drawing": drawing_rule(rules),
    }
    lesson = component("play/lesson.js", *STYLES, "puzzles/trainer.css", "play/lesson.css")
    with st.container(key="lobby"):
        lesson(key="lesson", data=as_json(data))
