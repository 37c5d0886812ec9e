"""The Review page: a finished round, turn by turn."""

import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import streamlit as st

from analyzer.api.service import Service
from analyzer.game.game import Game
from analyzer.language import listed, say
from analyzer.model.errors import RummyError
from analyzer.puzzles.lessons import puzzle_of
from analyzer.review.chances import round_chances
from analyzer.review.coach import Coaching, study
from analyzer.review.wording import signed
from analyzer.rooms.views import reviewable
from analyzer.web.assets import component
from analyzer.web.choices import choose_one
from analyzer.web.review.charts import show_charts
from analyzer.web.review.summary import show_graph, show_lessons, show_marks
from analyzer.web.review.turn import show_turn, view_key
from analyzer.web.text import plain, show_error, translated
from analyzer.web.uploads import imported_game
from analyzer.web.visitor import ask, own_games, room_and_seat, training

T = TypeVar("T")


def show() -> None:
    room = seat = None
    if id := st.query_params.get("game"):
        try:
            room, seat = room_and_seat(id)
        except RummyError as error:
            show_error(error)
    top = st.container()
    if not room:
        top.subheader(translated(say("Review a game")), anchor=False)
    with st.expander(translated(say("Review another game"))) if room else st.container():
        _choose()
    if room:
        with top:
            try:
                _show_game(room.id, room.game and reviewable(room.game), seat)
            except RummyError as error:
                show_error(error)


def _choose() -> None:
    if titles := {game.id: game.title for game in own_games()}:
        id = choose_one(translated(say("A saved game")), titles)
        if id and st.button(translated(say("Review it")), type="primary"):
            _open(id)
    if id := imported_game("review"):
        _open(id)


def _open(id: str) -> None:
    st.query_params.from_dict({"game": id})
    st.rerun()


def _worked_out(work: Callable[[Game, int], T], id: str, game: Game, round: int) -> T:
    """Done by a worker, so that no game waits for it. The latest few answers are kept."""
    kept: dict[tuple[object, ...], T] = st.session_state.setdefault("reviews", {})
    if (key := (work, id, round)) not in kept:
        kept[key] = ask(Service.solve, partial(work, game, round))
        for old in list(kept)[:-8]:
            del kept[old]
    return kept[key]


def _linked(key: str, last: int) -> int:
    written = st.query_params.get(key, "")
    return min(max(int(written), 1), last) if written.isdecimal() and len(written) < 9 else 1


def _go(round: int, turn: int) -> None:
    st.query_params.update({"round": str(round), "turn": str(turn)})
    st.rerun()


def _jump(id: str, round: int, turn: object, view: str | None = None) -> None:
    """Open a turn, and bring it into view."""
    if isinstance(turn, int):
        st.session_state["review jumps"] = st.session_state.get("review jumps", 0) + 1
        if view:
            st.session_state[view_key(id, round, turn)] = view
        _go(round, turn)


def _show_game(id: str, game: Game | None, own_seat: int | None) -> None:
    rounds = sum(any(round.turns()) for round in game.rounds) if game else 0
    if not game or not rounds:
        why = say(
            "This game is unfinished. A review shows every hand, so it waits for a round's end."
        )
        st.info(plain(why))
        return
    round = _linked("round", rounds)
    jump, chances = partial(_jump, id, round), _worked_out(round_chances, id, game, round)
    number = _linked("turn", len(chances) - 1)
    coaching: Coaching | None = st.session_state["reviews"].get((study, id, round))
    story, board = st.columns([2, 3], gap="large")
    with story:
        st.caption(plain(_title(game, round)))
        show_graph(game, chances, coaching, number, jump)
        if coaching is None:  # the graph is on the screen meanwhile
            with st.spinner(translated(say("Looking for lessons"))):
                _keep_lessons(_worked_out(study, id, game, round), own_seat)
            st.rerun()
        show_lessons(game, coaching, own_seat, jump)
        show_marks(coaching.turns, jump)
    with board:
        component("review/reveal.js")(key="reveal", data=st.session_state.get("review jumps", 0))
        _navigation(round, rounds, number, len(coaching.turns))
        lesson = next((lesson for lesson in coaching.lessons if lesson.turn == number), None)
        show_turn(id, coaching.turns[number - 1], lesson)
        show_charts(game, coaching.turns, number)


def _title(game: Game, round: int) -> str:
    end, values = game.rounds[round - 1].state, {"game": game.rules.title, "round": round}
    if not end.is_over:
        return say("{game}, round {round}: unfinished", **values)
    scores = zip(game.seats, end.scores, strict=True)
    said = listed((f"{seat.name}: {signed(score)}" for seat, score in scores), ",")
    return say("{game}, round {round}: {scores}", scores=said, **values)


def _keep_lessons(coaching: Coaching, own_seat: int | None) -> None:
    """They come back under My misses. Those that are there already stay as they are."""
    for lesson in (lesson for lesson in coaching.lessons if lesson.seat == own_seat):
        name = say("Your game, round {round}, turn {turn}", round=lesson.round, turn=lesson.turn)
        before = coaching.turns[lesson.turn - 1].turn.before
        training().add_miss(puzzle_of(lesson, translated(name), before), time.time())


def _navigation(round: int, rounds: int, number: int, turns: int) -> None:
    """It uses no callback: after a phone's sleep, Streamlit's new session would not call one."""
    if rounds > 1:
        label, choices = translated(say("Round")), range(1, rounds + 1)
        chosen = st.segmented_control(label, choices, default=round, required=True)
        if chosen != round:
            _go(chosen, 1)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        wanted = number - st.button(translated(say("Previous")), disabled=number == 1)
        if turns > 1:
            label = translated(say("Turn"))
            wanted += st.slider(label, 1, turns, number, label_visibility="collapsed") - number
        wanted += st.button(translated(say("Next turn")), disabled=number == turns)
    if wanted != number:
        _go(round, wanted)
