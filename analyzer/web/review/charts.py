"""A round at a glance: hand sizes, and cards played against cards playable."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from analyzer.game.game import Game
from analyzer.language import capitalized, say
from analyzer.model.notation.speech import say_pieces
from analyzer.review.turns import ReviewedTurn
from analyzer.web.text import plain, translated

SEAT_COLOURS = ["#2a9463", "#d9822b", "#4a7fd4", "#a45bc4", "#d1495b", "#8a8f3c"]


def show_charts(game: Game, turns: Sequence[ReviewedTurn], current: int) -> None:
    """`current` is the number of the turn on the board."""
    names = [seat.name for seat in game.seats]
    if len(set(names)) < len(names):
        names = [f"{name} ({seat})" for seat, name in enumerate(names, 1)]
    pieces = say_pieces(game.rules.pieces)
    sizes = [
        {"Turn": t.turn.number, "Player": name, "Hand": size}
        for t in turns
        for name, size in zip(names, t.turn.hand_sizes, strict=True)
    ]
    plays = [
        {
            "Turn": t.turn.number,
            "Player": names[t.turn.seat],
            "Played": len(t.turn.played),
            "Playable": t.playable,
        }
        for t in turns
    ]
    turn = {
        "field": "Turn",
        "title": translated(say("Turn")),
        "type": "quantitative",
        "scale": {"domain": [0, len(turns) + 1], "nice": False},
        "axis": {"tickMinStep": 1, "format": "d"},
    }
    scale = {"domain": names, "range": SEAT_COLOURS[: len(names)]}
    player = {"field": "Player", "scale": scale, "legend": {"orient": "bottom", "title": None}}

    def layer(mark: dict[str, Any], field: str) -> dict[str, Any]:
        count = {
            "field": field,
            "type": "quantitative",
            "title": None,
            "axis": {"tickMinStep": 1, "format": "d"},
        }
        return {
            "mark": mark,
            "encoding": {"x": turn, "y": count, "color": player, "tooltip": {"field": field}},
        }

    marker = {
        "transform": [{"filter": {"field": "Turn", "equal": current}}],
        "mark": {"type": "rule", "color": "#888", "strokeDash": [4, 3]},
        "encoding": {"x": turn},
    }
    bar = {"type": "bar", "width": {"expr": f"max(1, 0.7 * width / {len(turns) + 1})"}}
    st.caption(plain(capitalized(say("{pieces} in each hand", pieces=pieces))))
    _chart(sizes, [layer({"type": "line", "interpolate": "step-after"}, "Hand"), marker])
    about = say("{pieces} played (solid) against playable (pale)", pieces=pieces)
    st.caption(plain(capitalized(about)))
    _chart(plays, [layer(bar | {"opacity": 0.3}, "Playable"), layer(bar, "Played"), marker])


def _chart(rows: list[dict[str, Any]], layers: list[dict[str, Any]]) -> None:
    st.vega_lite_chart(rows, {"layer": layers}, height=250)
