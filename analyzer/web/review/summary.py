"""A round's story: the graph of the chances, luck against choices, and the lessons."""

from collections.abc import Callable

import streamlit as st

from analyzer.review.chances import ASSUMES
from analyzer.review.coach import Coaching
from analyzer.review.turns import ReviewedTurn
from analyzer.web.assets import component
from analyzer.web.review.charts import SEAT_COLOURS
from analyzer.web.text import plain

Jump = Callable[..., None]  # to a turn's number, and perhaps to a view of it

# They give nothing away, so that a retry is a real one.
_FAULTS = {
    "missed_win": "A win was missed.",
    "unseen_play": "A play was not seen.",
    "joker_spent": "A joker was spent too soon.",
    "fed_next": "The play fed the next player.",
    "points_left": "Points were left in hand as the round was ending.",
}


def show_graph(coaching: Coaching, number: int, jump: Jump) -> None:
    seats = [
        {"name": seat.name, "colour": colour, "chances": [round(c, 3) for c in chances]}
        for seat, colour, *chances in zip(
            coaching.game.seats, SEAT_COLOURS, *coaching.chances, strict=False
        )
    ]
    marked = {(lesson.turn, lesson.seat) for lesson in coaching.lessons}
    marked |= {(turn.turn.number, turn.turn.seat) for turn in coaching.turns if turn.is_mistake}
    marks = [{"turn": turn, "seat": seat} for turn, seat in sorted(marked)]
    component("review/chances.js", "review/chances.css")(
        key="chances",
        data={"seats": seats, "marks": marks, "turn": number, "turns": len(coaching.turns)},
        on_turn_change=lambda: jump(st.session_state["chances"].get("turn")),
    )
    st.caption(f"Win chance, with all hands known. {ASSUMES} Tap it to open a turn.")


def show_lessons(coaching: Coaching, own_seat: int | None, jump: Jump) -> None:
    seats = sorted(enumerate(coaching.game.seats), key=lambda seat: seat[0] != own_seat)
    for seat, (name, _) in seats:
        swing, lessons = coaching.swing(seat), [x for x in coaching.lessons if x.seat == seat]
        st.markdown(f"**{plain(name)}**")
        st.caption(
            f"Luck {swing.luck:+.0%} (the deal {swing.deal:+.0%}, the draws {swing.draws:+.0%}) · "
            f"own choices {swing.own_choices:+.0%} · the others' {swing.other_choices:+.0%}"
        )
        if verdict := coaching.verdict(seat):
            st.info(plain(verdict))
        for lesson in lessons:
            with st.container(border=True, gap="xsmall"):
                cost = "" if lesson.kind == "points_left" else f" · cost about {lesson.cost:.0%}"
                st.markdown(f"**Turn {lesson.turn}**{cost}  \n{_FAULTS[lesson.kind]}")
                with st.container(horizontal=True, gap="xsmall"):
                    for label, view in (("Show me", "Answer"), ("Retry", "Retry this turn")):
                        key = f"{label} {lesson.turn}"
                        st.button(label, key, on_click=jump, args=(lesson.turn, view))


def show_marks(turns: list[ReviewedTurn], jump: Jump) -> None:
    def button(turn: ReviewedTurn, what: str) -> None:
        label = plain(f"Turn {turn.turn.number}: {turn.player} {what}")
        st.button(label, on_click=jump, args=(turn.turn.number,))

    if mistakes := [turn for turn in turns if turn.is_mistake]:
        st.subheader("Turning points", anchor=False)
        st.caption("With all hands known.")
    for turn in mistakes:
        button(turn, "missed a win" if turn.missed_win else turn.gift)
    if facts := [turn for turn in turns if turn.fact and not turn.is_mistake]:
        with st.expander(f"More could have been played ({len(facts)})"):
            st.caption("These are facts, not mistakes: holding back is often right.")
            for turn in facts:
                button(turn, f"played {len(turn.turn.played)} of {turn.playable}")
