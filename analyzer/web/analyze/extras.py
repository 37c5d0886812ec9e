"""Under the answer: why a card is stuck, the outs, the expert's choice, and the download."""

from dataclasses import replace

import streamlit as st

from analyzer.explain.question import OutOfTimeError
from analyzer.model.cards import in_order
from analyzer.model.errors import InputError
from analyzer.model.notation.speech import say_card
from analyzer.puzzles.puzzle import Puzzle, expect_of
from analyzer.review.chances import ASSUMES
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.web.analyze.findings import Findings
from analyzer.web.analyze.history import History
from analyzer.web.text import plain, show_error

_EXPERT = "analyze expert's play"


def show_extras(history: History, puzzle: Puzzle, findings: Findings, clock: Clock) -> None:
    best = findings.best
    if best.status == "optimal":
        why, outs, advice = st.columns(3, gap="large")
        with why:
            _why(findings, clock)
        with outs:
            _outs(findings, clock)
        with advice:
            _advice(history, findings, clock)
    saved = replace(
        puzzle, expect=expect_of(best, puzzle.objective) if best.status == "optimal" else {}
    )
    st.download_button("Download as a puzzle", saved.to_toml(), "position.toml", on_click="ignore")


def experts_play(history: History) -> Play | None:
    """The play that the user has asked to see, for as long as the sheet stays as it was."""
    version, play = st.session_state.get(_EXPERT, ("", None))
    return play if version == history.sheet.version else None


def _why(findings: Findings, clock: Clock) -> None:
    best = findings.best
    st.subheader(f"Why is this {best.position.rules.noun} stuck?", anchor=False)
    if not best.hand:
        st.caption("None is: the whole hand can be played.")
        return
    stuck = {say_card(card): card for card in in_order(best.hand)}
    if name := st.pills("Stuck", stuck, label_visibility="collapsed"):
        st.info(plain(findings.why_stuck(stuck[name], clock).text))


def _outs(findings: Findings, clock: Clock) -> None:
    st.subheader("Outs", anchor=False)
    outs = findings.outs(clock)
    st.markdown(plain(outs.text))
    for goal, group in outs.by_goal().items():
        names = (say_card(out.card) + f" ×{out.copies}" * (out.copies > 1) for out in group)
        st.markdown(
            f"**{goal.capitalize()}:** " + ", ".join(n.replace(" ", "\u00a0") for n in names)
        )


def _advice(history: History, findings: Findings, clock: Clock) -> None:
    st.subheader("Playing to win", anchor=False)
    key, sheet, best = "analyze-others", history.sheet, findings.best
    # Setting it on every run would wipe what is being typed.
    if st.session_state.get(key) != sheet.others:
        st.session_state[key] = sheet.others
    st.text_input(
        "Sizes of the other hands, from the next player on",
        placeholder="7, or 7 12 3",
        key=key,
        on_change=lambda: history.put(history.sheet.changed(others=st.session_state[key])),
    )
    if not sheet.others.strip(", "):
        st.caption(
            "The largest play is not always the best. Give the sizes for advice and chances."
        )
        return
    try:
        advice = findings.advice(sizes := sheet.other_hands(), clock)
    except OutOfTimeError:
        st.caption("The time limit came before the expert was asked.")
        return
    except InputError as error:
        show_error(error)
        return
    agrees = " That agrees with the best play." * (bool(advice.played) and not advice.differs)
    st.info(f"**Expert:** {plain(advice.reason)}{agrees}")
    if (holding := findings.chance(sizes, (), clock)) is not None:
        drawn = f"It is {holding:.0%} if you play nothing. " * (
            not best.start.rules.must_play or not best.played
        )
        st.caption(f"Each play above has its win chance. {drawn}{ASSUMES}")
    if advice.differs and advice.played:
        play = replace(best, table=advice.move.table, played=advice.played, opening=())
        shown = {_EXPERT: (sheet.version, play)}
        st.button("Show the expert's play", on_click=st.session_state.update, args=(shown,))
