"""The Review page: a finished round, turn by turn."""

import streamlit as st

from analyzer.game.game import Game
from analyzer.model.errors import RummyError
from analyzer.review.turns import ReviewedTurn, count_turns, review
from analyzer.rooms.views import reviewable
from analyzer.solver.sweep import max_cards
from analyzer.web.choices import choose_one
from analyzer.web.review.charts import show_charts
from analyzer.web.review.turn import show_turn
from analyzer.web.text import plain, show_error
from analyzer.web.uploads import imported_game
from analyzer.web.visitor import own_games, room_and_seat


def show() -> None:
    room = None
    if id := st.query_params.get("game"):
        try:
            room, _ = room_and_seat(id)
        except RummyError as error:
            show_error(error)
    if room:
        _show_game(room.id, room.game and reviewable(room.game))
    else:
        st.subheader("Review a game", anchor=False)
    with st.expander("Review another game") if room else st.container():
        _choose()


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


def _reviewed(id: str, game: Game) -> list[ReviewedTurn]:
    version, turns = st.session_state.get("review", (None, []))
    if version != (id, len(game.rounds)):
        turns, bar = [], st.empty()
        total = count_turns(game)
        for turn in review(game, max_cards):
            turns.append(turn)
            if len(turns) % 10 == 1:
                bar.progress(len(turns) / total, f"Reviewing turn {len(turns)} of {total}")
        bar.empty()
        st.session_state["review"] = (id, len(game.rounds)), turns
    return list(turns)


def _linked(key: str, last: int) -> int:
    written = st.query_params.get(key, "")
    return min(max(int(written), 1), last) if written.isdecimal() and len(written) < 9 else 1


def _go(round: int, turn: int) -> None:
    st.query_params.update({"round": str(round), "turn": str(turn)})


def _show_game(id: str, game: Game | None) -> None:
    with st.container():
        reviewed = _reviewed(id, game) if game else []
    if not game or not reviewed:
        st.info("A round can be reviewed once it is over, since a review shows every hand.")
        return
    round = _linked("round", reviewed[-1].round)
    turns = [turn for turn in reviewed if turn.round == round]
    number = _linked("turn", len(turns))
    left, right = st.columns([2, 1], gap="large")
    with left:
        scores = zip(game.seats, game.rounds[round - 1].state.scores, strict=True)
        result = ", ".join(f"{seat.name} {score:+}" for seat, score in scores)
        st.caption(plain(f"{game.rules.title}, round {round}: {result}"))
        _navigation(round, reviewed[-1].round, number, len(turns))
        show_turn(turns[number - 1])
    with right:
        _marked(turns)
        show_charts(game, turns, number)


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


def _marked(turns: list[ReviewedTurn]) -> None:
    st.subheader("Turning points", anchor=False)
    mistakes = [turn for turn in turns if turn.is_mistake]
    if not mistakes:
        st.caption("No win was missed, and no play gave the round away.")
    with st.container(height=220 if len(mistakes) > 4 else "content", border=False):
        for turn in mistakes:
            _jump(turn, "missed a win" if turn.missed_win else f"let {turn.next_player} go out")
    if facts := [turn for turn in turns if turn.fact and not turn.is_mistake]:
        with st.expander(f"More could have been played ({len(facts)})"):
            st.caption("These are facts, not mistakes: holding back is often right.")
            for turn in facts:
                _jump(turn, f"played {len(turn.turn.played)} of {turn.playable}")


def _jump(turn: ReviewedTurn, what: str) -> None:
    label = plain(f"Turn {turn.turn.number}: {turn.player} {what}")
    st.button(label, on_click=_go, args=(turn.round, turn.turn.number))
