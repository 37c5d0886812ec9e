"""A round's story: the graph of the chances, luck against choices, and the lessons."""

from collections.abc import Callable, Sequence

import streamlit as st

from analyzer.game.game import Game
from analyzer.language import say, sentences
from analyzer.review.chances import Chances
from analyzer.review.coach import Coaching
from analyzer.review.lessons import heading_of
from analyzer.review.turns import ReviewedTurn
from analyzer.review.wording import about_chances, about_swings, say_cost, say_swing, say_unjudged
from analyzer.web.assets import component
from analyzer.web.review.charts import SEAT_COLOURS
from analyzer.web.review.turn import ANSWER, RETRY
from analyzer.web.text import plain, translated

Jump = Callable[..., None]  # to a turn's number, and perhaps to a view of it


def show_graph(
    game: Game, chances: Sequence[Chances], coaching: Coaching | None, number: int, jump: Jump
) -> None:
    seats = [
        {"name": seat.name, "colour": colour, "chances": [round(c, 5) for c in own]}
        for seat, colour, *own in zip(game.seats, SEAT_COLOURS, *chances, strict=False)
    ]
    marked = set()
    if coaching:
        marked = {(lesson.turn, lesson.seat) for lesson in coaching.lessons}
        marked |= {(turn.turn.number, turn.turn.seat) for turn in coaching.turns if turn.is_mistake}
    marks = [{"turn": turn, "seat": seat} for turn, seat in sorted(marked)]
    graph = component("review/chances.js", "review/chances.css")(
        key="chances",
        data={"seats": seats, "marks": marks, "turn": number, "turns": len(chances) - 1},
        on_turn_change=lambda: None,
    )
    jump(graph.turn)
    about = say("The graph has each player's chance to win."), about_chances()
    st.caption(plain(sentences(*about, say("Tap it to open a turn."))))


def show_lessons(game: Game, coaching: Coaching, own_seat: int | None, jump: Jump) -> None:
    for seat, (name, _) in sorted(enumerate(game.seats), key=lambda seat: seat[0] != own_seat):
        st.markdown(f"**{plain(name)}**  \n{plain(say_swing(coaching.swings[seat]))}")
        if verdict := coaching.verdicts[seat]:
            st.info(plain(verdict))
        for lesson in (lesson for lesson in coaching.lessons if lesson.seat == seat):
            with st.container(border=True, gap="xsmall"):
                st.markdown(f"**{plain(heading_of(lesson.kind))}**  \n{plain(say_cost(lesson))}")
                with st.container(horizontal=True, gap="xsmall"):
                    for label, view in ((say("Show me"), ANSWER), (say("Retry"), RETRY)):
                        if st.button(translated(label), f"{view} {lesson.turn}"):
                            jump(lesson.turn, view)
    st.caption(plain(sentences(about_swings(len(game.seats)), say_unjudged(coaching))))


def show_marks(turns: list[ReviewedTurn], jump: Jump) -> None:
    if mistakes := [turn for turn in turns if turn.is_mistake]:
        st.subheader(translated(say("Turning points")), anchor=False)
        st.caption(
            plain(say("These are seen with all hands known, so a player may not have known."))
        )
    for turn in mistakes:
        if st.button(plain(_turning_point(turn))):
            jump(turn.turn.number)
    if facts := [turn for turn in turns if turn.fact and not turn.is_mistake]:
        with st.expander(plain(say("More could have been played ({count})", count=len(facts)))):
            st.caption(plain(say("These are facts, not mistakes: holding back is often right.")))
            for turn in facts:
                label = say(
                    "Turn {number}: {name} played {played} of {playable}",
                    number=turn.turn.number,
                    name=turn.player,
                    played=len(turn.turn.played),
                    playable=turn.playable,
                )
                if st.button(plain(label)):
                    jump(turn.turn.number)


def _turning_point(turn: ReviewedTurn) -> str:
    names = {"number": turn.turn.number, "name": turn.player, "rival": turn.next_player}
    if turn.missed_win:
        return say("Turn {number}: {name} missed a win", **names)
    if turn.next_went_out:
        return say("Turn {number}: {name} let {rival} go out", **names)
    return say("Turn {number}: {name} gave {rival} a chance to go out", **names)
