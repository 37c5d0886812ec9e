"""One page of progress: the rating over time, the weakest themes, and results by opponent."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta

import streamlit as st

from analyzer.language import say, say_n
from analyzer.puzzles.themes import THEME_NAMES
from analyzer.web.text import plain, translated
from analyzer.web.visitor import own_results, training

_WEAKEST = 5
_SETTLING = 10  # rated puzzles, before a rating means much


def show_progress() -> None:
    mine, behind = training(), timedelta(minutes=st.context.timezone_offset or 0)
    ratings, best = mine.ratings(), max((rush.solved for rush in mine.rushes()), default=0)
    figures = {
        say("Rating"): f"{mine.rating():.0f}{'?' * (len(ratings) < _SETTLING)}",
        say("Tried"): str(len(mine.results())),
        say("Streak"): str(mine.streak((datetime.now(UTC) - behind).date())),
        say("Best rush"): str(best),
    }
    with st.container(horizontal=True):
        for label, figure in figures.items():
            st.metric(plain(label), figure, width="content")
    if len(ratings) < _SETTLING:
        st.caption(
            plain(
                say_n(
                    "The ? marks a rough rating. It goes after {count} more rated puzzle.",
                    "The ? marks a rough rating. It goes after {count} more rated puzzles.",
                    _SETTLING - len(ratings),
                )
            )
        )
    if len(ratings) > 1:
        _chart(ratings, behind)
    themes, opponents = st.columns(2, gap="large")
    with themes:
        st.subheader(plain(say("Weakest themes")), anchor=False)
        _weakest([each for each in mine.themes() if each[0] in THEME_NAMES][:_WEAKEST])
    with opponents:
        st.subheader(plain(say("Results by opponent")), anchor=False)
        _by_opponent()


def _weakest(themes: list[tuple[str, int, int]]) -> None:
    for theme, won, made in themes:
        facts = {"theme": THEME_NAMES[theme], "won": won, "made": made}
        label = plain(say("{theme} · {won} of {made} at the first try", **facts))
        if st.button(label):
            st.query_params.from_dict({"theme": theme})
            st.rerun()
    empty = say("The themes of the rated puzzles that you miss will be here.")
    st.caption(plain(say("Tap one to practise it.") if themes else empty))


def _chart(ratings: list[tuple[float, float]], behind: timedelta) -> None:
    titles = {"Puzzle": say("Puzzle"), "Rating": say("Rating"), "Day": say("Day")}
    x, y, day = ({"field": field, "title": translated(title)} for field, title in titles.items())
    rows = [
        {
            "Puzzle": number,
            "Rating": round(rating),
            "Day": f"{datetime.fromtimestamp(at, UTC) - behind:%F}",
        }
        for number, (at, rating) in enumerate(ratings, 1)
    ]
    encoding = {
        "x": {**x, "type": "quantitative", "axis": {"tickMinStep": 1, "format": "d"}},
        "y": {**y, "type": "quantitative", "scale": {"zero": False}, "axis": {"format": "d"}},
        "tooltip": [y, day],
    }
    mark = {"type": "line", "color": "#2a9463", "point": len(rows) < 50 and {"color": "#2a9463"}}
    st.vega_lite_chart(rows, {"mark": mark, "encoding": encoding}, height=240)


def _by_opponent() -> None:
    tallies: dict[str, Counter[bool | None]] = defaultdict(Counter)
    for opponents, won in own_results():
        for opponent in dict.fromkeys(opponents):
            tallies[opponent][won] += 1
    for opponent, tally in sorted(tallies.items(), key=lambda item: -item[1].total()):
        counts = {"won": tally[True], "lost": tally[False], "drawn": tally[None]}
        results = say("{won} won, {lost} lost", **counts)
        if tally[None]:
            results = say("{won} won, {lost} lost, {drawn} drawn", **counts)
        st.markdown(f"**{plain(opponent)}**: {plain(results)}")
    st.caption(
        plain(say("Rounds of your latest games.") if tallies else say("Finish a round first."))
    )
