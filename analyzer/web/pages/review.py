"""The Review page: a finished round, turn by turn."""

import time
from functools import partial

import streamlit as st

from analyzer.game.game import Game
from analyzer.model.errors import RummyError
from analyzer.puzzles.puzzle import Puzzle
from analyzer.review.coach import Coaching
from analyzer.rooms.views import reviewable
from analyzer.web.assets import component
from analyzer.web.choices import choose_one
from analyzer.web.review.charts import show_charts
from analyzer.web.review.summary import show_graph, show_lessons, show_marks
from analyzer.web.review.turn import show_turn, view_key
from analyzer.web.text import plain, show_error
from analyzer.web.uploads import imported_game
from analyzer.web.visitor import own_games, room_and_seat, training


def show() -> None:
    room = seat = None
    if id := st.query_params.get("game"):
        try:
            room, seat = room_and_seat(id)
        except RummyError as error:
            show_error(error)
    top = st.container()
    if not room:
        top.subheader("Review a game", anchor=False)
    with st.expander("Review another game") if room else st.container():
        _choose()
    if room:
        with top:
            _show_game(room.id, room.game and reviewable(room.game), seat)


def _choose() -> None:
    if titles := {game.id: game.title for game in own_games()}:
        id = choose_one("A saved game", titles)
        if id and st.button("Review it", type="primary"):
            _open(id)
    if id := imported_game("review"):
        _open(id)


def _open(id: str) -> None:
    st.query_params.from_dict({"game": id})
    st.rerun()


def _coaching(id: str, game: Game, round: int) -> Coaching:
    """The latest few rounds are kept, and so is one that is half studied."""
    kept: dict[tuple[str, int], Coaching] = st.session_state.setdefault("coachings", {})
    if (id, round) not in kept:
        with st.spinner("Reviewing the round"):
            coaching = Coaching.of(game, round)
        for old in list(kept)[:-4]:
            del kept[old]
        kept[id, round] = coaching
    return kept[id, round]


def _linked(key: str, last: int) -> int:
    written = st.query_params.get(key, "")
    return min(max(int(written), 1), last) if written.isdecimal() and len(written) < 9 else 1


def _go(round: int, turn: int) -> None:
    st.query_params.update({"round": str(round), "turn": str(turn)})


def _jump(id: str, round: int, turn: object, view: str | None = None) -> None:
    """Open a turn, and bring it into view."""
    if isinstance(turn, int):
        _go(round, turn)
        st.session_state["review jumps"] = st.session_state.get("review jumps", 0) + 1
        if view:
            st.session_state[view_key(id, round, turn)] = view


def _show_game(id: str, game: Game | None, own_seat: int | None) -> None:
    rounds = sum(any(round.turns()) for round in game.rounds) if game else 0
    if not game or not rounds:
        st.info(
            "This game is unfinished. A review shows every hand, so it waits for a round's end."
        )
        return
    round = _linked("round", rounds)
    coaching, jump = _coaching(id, game, round), partial(_jump, id, round)
    turns, end = coaching.turns, game.rounds[round - 1].state
    number = _linked("turn", len(turns))
    scores = ", ".join(
        f"{s.name}: {score:+}" for s, score in zip(game.seats, end.scores, strict=True)
    )
    story, board = st.columns([2, 3], gap="large")
    with story:
        st.caption(
            plain(f"{game.rules.title}, round {round}: {scores if end.is_over else 'unfinished'}")
        )
        show_graph(coaching, number, jump)
        lessons = st.container()
        show_marks(turns, jump)
    with board:
        component("review/reveal.js")(key="reveal", data=st.session_state.get("review jumps", 0))
        _navigation(round, rounds, number, len(turns))
        lesson = next((lesson for lesson in coaching.lessons if lesson.turn == number), None)
        show_turn(id, turns[number - 1], lesson)
        show_charts(game, turns, number)
    with lessons:
        if not coaching.is_studied:  # last, so that the rest is on the screen meanwhile
            bar = st.progress(0, "Looking for lessons")
            for done in coaching.study():
                bar.progress(done / len(turns), f"Looking for lessons: turn {done} of {len(turns)}")
            st.rerun()
        show_lessons(coaching, own_seat, jump)
        _keep_lessons(coaching, own_seat)


def _keep_lessons(coaching: Coaching, own_seat: int | None) -> None:
    """They come back under My misses. Those that are there already stay as they are."""
    for lesson in (lesson for lesson in coaching.lessons if lesson.seat == own_seat):
        question, name = lesson.question, f"Your game, round {lesson.round}, turn {lesson.turn}"
        if lesson.better.played:
            puzzle = Puzzle(
                position=question.position,
                objective=question.objective,
                keep=question.keep,
                name=name,
                note=lesson.text,
            )
            training().add_miss(puzzle, time.time())


def _navigation(round: int, rounds: int, number: int, turns: int) -> None:
    state = st.session_state
    state.update({"review-round": round, "review-turn": number})
    if rounds > 1:
        st.segmented_control(
            "Round",
            range(1, rounds + 1),
            required=True,
            key="review-round",
            on_change=lambda: _go(state["review-round"], 1),
        )
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.button("Previous", on_click=_go, args=(round, number - 1), disabled=number == 1)
        if turns > 1:
            st.slider(
                "Turn",
                1,
                turns,
                key="review-turn",
                on_change=lambda: _go(round, state["review-turn"]),
                label_visibility="collapsed",
            )
        st.button("Next turn", on_click=_go, args=(round, number + 1), disabled=number == turns)
