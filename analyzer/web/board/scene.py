"""What the browser is told about a table outside a game, and the component that draws it."""

from collections.abc import Iterable

import msgspec
import streamlit as st

from analyzer.game.draft import Draft, Frame
from analyzer.rooms.assist import as_steps
from analyzer.rooms.views import table_board, turn_board
from analyzer.web.assets import component
from analyzer.web.board.mailbox import Json, Message, read_message

STYLES = ("common/faces.css", "common/controls.css", "board/board.css", "board/marks.css")


def as_json(value: msgspec.Struct) -> Json:
    return dict(msgspec.to_builtins(value, enc_hook=str))


def table_scene(draft: Draft) -> Json:
    return as_json(table_board(draft))


def turn_scene(draft: Draft) -> Json:
    return as_json(turn_board(draft))


def frames_scene(frames: Iterable[Frame]) -> list[Json]:
    return list(map(as_json, as_steps(frames)))


def incoming(key: str) -> Message | None:
    """The latest message of the board with this key. Read it before mounting that board."""
    return read_message((st.session_state.get(key) or {}).get("message"))


def mount(scene: Json, key: str) -> None:
    component("board/widget.js", *STYLES)(key=key, data=scene, on_message_change=lambda: None)
