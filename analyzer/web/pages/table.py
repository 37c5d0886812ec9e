"""The Real table page: a referee, a repair, a score pad and a timer. They run in the browser."""

import streamlit as st

from analyzer.language import say
from analyzer.web.analyze.shell import Shell
from analyzer.web.analyze.sources import show_house_rules
from analyzer.web.pages import analyze
from analyzer.web.text import translated

_SHELL = Shell("real-table", "table/page.js", "table/table.css")
_TOOLS = {
    "check": (say("Is this move legal?"), ":material/gavel:"),
    "repair": (say("Put the table right"), ":material/build:"),
    "score": (say("Score pad"), ":material/scoreboard:"),
    "timer": (say("Turn timer"), ":material/timer:"),
}


def show() -> None:
    if rules := _SHELL.show():
        show_house_rules(rules, _SHELL.order, "real")


def show_tool_links() -> None:
    """For the first screen."""
    about = say("For a game with real tiles or cards. Tap them in, type them, or take a photo.")
    st.caption(translated(about))
    page = st.Page(show, url_path="table")
    with st.container(key="tools", horizontal=True, gap="small"):
        best, icon = translated(say("Find my best move")), ":material/search_insights:"
        st.page_link(st.Page(analyze.show, url_path="analyze"), label=best, icon=icon)
        for tool, (label, icon) in _TOOLS.items():
            st.page_link(page, label=translated(label), icon=icon, query_params={"tool": tool})
