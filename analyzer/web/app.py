"""The app's shell: its pages and what they share."""

from contextlib import nullcontext

import streamlit as st
from babel import Locale

from analyzer.language import languages, say
from analyzer.model.errors import RummyError
from analyzer.solver.sweep import warm_up_in_background
from analyzer.web.assets import STATIC, component
from analyzer.web.choices import keep_choices
from analyzer.web.pages import analyze, play, puzzles, review, table
from analyzer.web.text import show_error, translated
from analyzer.web.visitor import solver_time

# Each page's function, title, icon and path. The first page is also the one at "/".
PAGES = [
    (play.show, say("Play"), ":material/playing_cards:", "play"),
    (analyze.show, say("Analyze"), ":material/search_insights:", "analyze"),
    (table.show, say("Real table"), ":material/table_restaurant:", "table"),
    (puzzles.show, say("Puzzles"), ":material/extension:", "puzzles"),
    (review.show, say("Review"), ":material/history:", "review"),
]
# These pages keep their place in the browser, and Streamlit knows only an old query of theirs.
_KEPT_IN_LINKS = {"analyze": (), "table": (), "puzzles": ("mode",)}


def main() -> None:
    # An icon given by name would be fetched from another host.
    st.set_page_config("Rummy Analyzer", STATIC / "common/icon.svg", layout="wide")
    st.html(STATIC / "common/app.css")
    pages = [
        st.Page(show, title=translated(title), icon=icon, url_path=path)
        for show, title, icon, path in PAGES
    ]
    # Streamlit's own menu becomes a drawer on a phone.
    page = st.navigation(pages, position="hidden")
    with st.container(key="menu", horizontal=True, wrap=False, gap=None):
        _show_menu(pages, page)
        _offer_languages()
        unseen = st.container(key="unseen")
    if page.url_path == "review":  # the other pages solve in the workers
        warm_up_in_background()
    try:
        # A game's table counts its own solving, and must open even when that is used up.
        with solver_time() if page.url_path else nullcontext():
            page.run()
    except RummyError as error:
        show_error(error)
    st.session_state["queries"][page.url_path] = st.query_params.to_dict()
    with unseen:
        keep_choices()


def _offer_languages() -> None:
    names = {code: Locale.parse(code).get_display_name() or code for code in languages()}
    titles = {code: name[:1].upper() + name[1:] for code, name in names.items()}
    component("common/language.js", "common/language.css")(key="language", data=titles, width=40)


def _show_menu(pages: list[st.Page], current: st.Page) -> None:
    """Each link holds the query that its page last had, so coming back finds the same place."""
    queries = st.session_state.setdefault("queries", {})
    for page in pages:
        here = page.url_path == current.url_path
        query = st.query_params.to_dict() if here else queries.get(page.url_path, {})
        if (kept := _KEPT_IN_LINKS.get(page.url_path)) is not None:
            query = {key: query[key] for key in kept if key in query}
        elif "lesson" in query:  # Play leads out of the lesson
            query = {}
        with st.container(key="menu-here" if here else None, width="content"):
            st.page_link(page, query_params=query)
