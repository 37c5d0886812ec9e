"""A puzzle or a game from an uploaded file, with the messages of the command line."""

from collections.abc import Callable
from itertools import islice

import streamlit as st

from analyzer.api.service import Service
from analyzer.game.game import read_record
from analyzer.language import say
from analyzer.model.errors import InputError, RummyError, located, printable
from analyzer.puzzles.files import read_bytes
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver.program import Clock
from analyzer.solver.regroup import regroup
from analyzer.solver.solve import TIME_LIMIT
from analyzer.web.text import plain, show_error
from analyzer.web.visitor import ask, solver_time

_MOST_LISTED = 1000


def uploaded_puzzle(key: str, check: Callable[[Puzzle], None] | None = None) -> Puzzle | None:
    """Ask for a file, and for one of its puzzles if it has several."""
    top = st.container()  # on a phone, what is below the uploader may be off the screen
    label = plain(say("A puzzle file: TOML, JSON, JSON Lines or text"))
    upload = st.file_uploader(label, key=f"{key}-upload")
    if upload is None:
        return None
    entries = list(islice(read_bytes(upload.getvalue(), upload.name), _MOST_LISTED + 1))
    if len(entries) > _MOST_LISTED:
        st.caption(plain(say("These are the file's first {most} puzzles.", most=_MOST_LISTED)))
    chosen = 0
    if len(entries) > 1:
        numbers = range(min(len(entries), _MOST_LISTED))
        chosen = st.selectbox(
            plain(say("Puzzle in the file")),
            numbers,
            format_func=lambda n: f"{n + 1}. {entries[n].name[:80]}",
        )
    try:
        puzzle = entries[chosen].puzzle()
        with located(printable(entries[chosen].place)):
            regroup(puzzle.position, Clock(TIME_LIMIT))  # refuses an impossible table
            if check:
                check(puzzle)
    except InputError as error:
        with top:
            show_error(error)
        return None
    return puzzle


def imported_game(key: str, ending: str | None = None) -> str | None:
    """Ask for a game record, and save it. Gives the new game's id, once."""
    # A new key empties the uploader, so that one file is imported once.
    imports = st.session_state.get(f"{key} imports", 0)
    upload = st.file_uploader(
        plain(say("A game record")), type=ending, key=f"{key}-record-{imports}"
    )
    if upload is None:
        return None
    try:
        with located(printable(upload.name)), st.spinner(plain(say("Checking every move"))):
            with solver_time():
                game = read_record(upload.getvalue())
            id = ask(Service.add_game, game)
    except RummyError as error:
        show_error(error)
        return None
    st.session_state[f"{key} imports"] = imports + 1
    return id
