"""The board outside a game: to look at, to step through, or to solve."""

import secrets
from collections.abc import Sequence
from hashlib import sha256

import streamlit as st

from analyzer.explain.idea import idea_of
from analyzer.game.draft import Draft
from analyzer.model.cards import Card, Table, without
from analyzer.model.position import Position
from analyzer.solver.play import Play
from analyzer.web.board.attempt import Attempt
from analyzer.web.board.scene import frames_scene, incoming, mount, table_scene, turn_scene


def show_position(position: Position, *, key: str, mark_hand: Sequence[Card] = ()) -> None:
    """Show a position, read-only, with one copy marked for each card named.

    Entries that are no melds are outlined, with the reason.
    """
    draft = Draft.start(position)
    marked = draft.numbers(without(mark_hand, without(mark_hand, position.hand)), draft.held)
    scene = {"mode": "show", "turn": _name(position), "marks": {"hinted": marked}}
    mount(table_scene(draft) | scene, key)


def step_player(position: Position, table: Table | Play, *, key: str, at_end: bool = False) -> None:
    """Show the steps from a position to a table, with Back and Next. Stepping causes no rerun.

    Given the solver's play instead of its table, any regrouping and any opening come first.
    """
    draft = Draft.start(position)
    frames = frames_scene(draft.frames(table))
    scene = {"mode": "steps", "turn": _name(position, table), "frames": frames, "atEnd": at_end}
    scene["idea"] = idea_of(table) if isinstance(table, Play) else None
    mount(table_scene(draft) | scene, key)


def solve_by_hand(position: Position, answer: Play | None, *, key: str) -> Table | None:
    """Let the user make a play, with undo, restore and graded hints toward the answer.

    Returns the submitted table, which the referee has passed, on every run until a card is
    moved again; None otherwise. Another position or another key starts afresh.
    """
    attempt = st.session_state.get(f"{key}:attempt")
    if not isinstance(attempt, Attempt) or attempt.position != position:
        attempt = Attempt(position, Draft.start(position), secrets.token_hex(4), answer)
        st.session_state[f"{key}:attempt"] = attempt
    if message := incoming(key):
        attempt.receive(message)
    with attempt.mailbox.lock:
        scene = turn_scene(attempt.draft) | {"receipt": attempt.mailbox.receipt}
        submitted = attempt.submitted
    scene |= {"mode": "solve", "turn": attempt.turn, "submit": "Check", "hints": answer is not None}
    mount(scene | {"submitted": submitted is not None}, key)
    return submitted


def was_helped(key: str) -> bool:
    """Whether the solver has been asked for help on the `solve_by_hand` board with this key."""
    attempt = st.session_state.get(f"{key}:attempt")
    return isinstance(attempt, Attempt) and attempt.helped


def _name(*shown: object) -> str:
    return sha256(repr(shown).encode()).hexdigest()[:12]
