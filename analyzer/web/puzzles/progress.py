"""One page of progress: the rating over time, the weakest themes, and results by opponent."""

import time
from collections import Counter, defaultdict
from datetime import UTC, datetime

import streamlit as st

from analyzer.puzzles.training import day_of
from analyzer.web.puzzles.attempt import results
from analyzer.web.text import plain
from analyzer.web.visitor import own_results, training

_WEAKEST = 5


def show_progress() -> None:
    mine = training()
    ratings, best = mine.ratings(), max((rush.solved for rush in mine.rushes()), default=0)
    with st.container(horizontal=True):
        st.metric("Rating", f"{mine.rating():.0f}{'?' * (len(ratings) < 10)}", width="content")
        st.metric("Tried", len(results()), width="content")
        st.metric("Streak", mine.streak(day_of(time.time())), width="content")
        st.metric("Best rush", best, width="content")
    if len(ratings) > 1:
        _chart(ratings)
    else:
        st.caption("Your rating moves with your first try at each bundled puzzle.")
    themes, opponents = st.columns(2, gap="large")
    with themes:
        st.subheader("Weakest themes", anchor=False)
        for theme, won, made in (weakest := mine.themes()[:_WEAKEST]):
            label = plain(f"{theme.capitalize()}: {won} of {made} at the first try")
            st.button(label, on_click=st.query_params.from_dict, args=({"theme": theme},))
        st.caption("Tap one to practise it." if weakest else "Try a few puzzles first.")
    with opponents:
        st.subheader("Results by opponent", anchor=False)
        _by_opponent()


def _chart(ratings: list[tuple[float, float]]) -> None:
    rows = [
        {"Puzzle": number, "Rating": round(rating), "Day": f"{datetime.fromtimestamp(at, UTC):%F}"}
        for number, (at, rating) in enumerate(ratings, 1)
    ]
    encoding = {
        "x": {"field": "Puzzle", "type": "quantitative", "axis": {"tickMinStep": 1, "format": "d"}},
        "y": {
            "field": "Rating",
            "type": "quantitative",
            "scale": {"zero": False},
            "axis": {"format": "d"},
        },
        "tooltip": [{"field": "Rating"}, {"field": "Day"}],
    }
    mark = {"type": "line", "color": "#2a9463", "point": len(rows) < 50 and {"color": "#2a9463"}}
    st.vega_lite_chart(rows, {"mark": mark, "encoding": encoding}, height=240)


def _by_opponent() -> None:
    tallies: dict[str, Counter[bool | None]] = defaultdict(Counter)
    for opponents, won in own_results():
        for opponent in dict.fromkeys(opponents):
            tallies[opponent][won] += 1
    for opponent, tally in sorted(tallies.items(), key=lambda item: -item[1].total()):
        drawn = f", {tally[None]} drawn" * bool(tally[None])
        st.markdown(f"**{plain(opponent)}**: {tally[True]} won, {tally[False]} lost{drawn}")
    st.caption("Rounds of your latest games." if tallies else "Finish a round first.")
