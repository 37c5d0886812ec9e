"""The Analyze page: enter a position from a real table, and see what can be done with it."""

from contextlib import suppress

import streamlit as st

from analyzer.explain.alternatives import say_size
from analyzer.model.errors import InputError
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver.program import Clock
from analyzer.web.analyze.address import current_history, follow_address
from analyzer.web.analyze.extras import experts_play, show_extras
from analyzer.web.analyze.findings import EXTRAS_SECONDS, Findings, findings_for
from analyzer.web.analyze.history import History
from analyzer.web.analyze.scene import Json, entry_scene, play_scene, question_scene
from analyzer.web.analyze.sheet import LINK_KEYS
from analyzer.web.analyze.sources import show_sources
from analyzer.web.assets import component
from analyzer.web.board.scene import STYLES

_KEY = "analysis"
_STYLES = (*STYLES, *(f"analyze/{name}.css" for name in ("page", "picker", "photos", "answer")))


def show() -> None:
    history = current_history()
    follow_address(history, has_acted=st.session_state.pop("analyze acted", False))
    scene = entry_scene(history)
    scene |= {"question": None, "plays": [], "notes": [], "mistake": None}
    puzzle = findings = None
    try:
        puzzle = history.sheet.puzzle()
        scene |= {"question": question_scene(puzzle.question), "notes": puzzle.position.notes}
        if puzzle.position.hand or (puzzle.position.loose and not history.sheet.by_tap):
            findings = findings_for(puzzle.question)
    except InputError as error:
        field = str(error).partition(":")[0]
        scene["mistake"] = {"text": str(error), "field": field if field in LINK_KEYS else "hand"}
    clock = Clock(EXTRAS_SECONDS)
    if puzzle and findings and puzzle.position.hand:
        scene |= _answer_scene(history, puzzle, findings, clock)
    else:
        scene["verdict"] = _waiting(history, scene)
    component("analyze/page.js", *_STYLES)(key=_KEY, data=scene, on_actions_change=_receive)
    extras = st.container()
    show_sources(history)
    if puzzle and findings and puzzle.position.hand:
        with extras:
            show_extras(history, puzzle, findings, clock)


def _receive() -> None:
    # A trigger, unlike a state, is not sent again when a sleeping phone reconnects.
    message = st.session_state[_KEY].get("actions")
    st.session_state["analyze acted"] = True
    current_history().receive(message)


def _waiting(history: History, scene: Json) -> Json:
    if scene["mistake"]:
        return {"title": "Something to mend", "detail": scene["mistake"]["text"]}
    if history.sheet.version == history.went_out:
        return {"title": "You went out", "detail": "Clear the position to start another."}
    detail = next(iter(scene["notes"]), "Enter the table and your hand.")
    return {"title": "Analyze a position", "detail": detail}


def _answer_scene(history: History, puzzle: Puzzle, findings: Findings, clock: Clock) -> Json:
    best, position, (plays, proved) = findings.best, puzzle.position, findings.plays(clock)
    notes = [*position.notes, *best.notes]
    if position.rules.opening_points and position.opened and not position.entries:
        notes.append("The table is empty. For your first play, switch off “I have opened”.")
    if best.played and best.status == "optimal" and not proved:
        notes.append("The time limit came before all the other plays were found.")
    shown = [play_scene(play, puzzle.objective) for play in plays if play.played or position.loose]
    if expert := experts_play(history):
        shown.append(play_scene(expert, puzzle.objective, "The expert's choice") | {"asked": True})
    with suppress(InputError):  # the message is under the field
        for play in shown if (sizes := history.sheet.other_hands()) else ():
            chance = findings.chance(sizes, play["played"], clock)
            play["size"] += "" if chance is None else f" · wins {chance:.0%}"
    title = "No play" if best.status == "optimal" else "No play found"
    title += " with these pins" * puzzle.question.is_pinned
    if best.played:
        so_far = " so far" * (best.status != "optimal")
        title = f"Best play{so_far}: {say_size(best, puzzle.objective)}"
    detail = notes[0] if notes else "You go out." * best.goes_out
    return {"verdict": {"title": title, "detail": detail}, "plays": shown, "notes": notes}
