"""The Review page: a finished round, turn by turn."""

from dataclasses import replace

import streamlit as st

from analyzer.game.game import Game
from analyzer.game.store import Saved, Store
from analyzer.model.errors import RummyError
from analyzer.review.turns import ReviewedTurn, count_turns, review
from analyzer.solver.sweep import max_cards
from analyzer.web.choices import choose_one
from analyzer.web.review.charts import show_charts
from analyzer.web.review.turn import show_turn
from analyzer.web.text import plain, show_error
from analyzer.web.uploads import imported_game


def show() -> None:
    store, saved = Store(), None
    if id := st.query_params.get("game"):
        try:
            saved = store.load(id)
        except RummyError as error:
            show_error(error)
    if saved:
        _show_game(saved)
    else:
        st.subheader("Review a game", anchor=False)
    with st.expander("Review another game") if saved else st.container():
        _choose(store)


def _choose(store: Store) -> None:
    titles = {listing.id: listing.title for listing in store.listings()}
    if titles:
        id = choose_one("A saved game", titles)
        if id and st.button("Review it", type="primary"):
            _open(id)
    if id := imported_game(store, "review"):
        _open(id)


def _open(id: str) -> None:
    st.query_params.from_dict({"game": id})
    st.rerun()


def _public(game: Game) -> Game:
    """Without a round that a person is still playing, whose other hands are secret."""
    return (
        game if game.state.is_over or game.human is None else replace(game, rounds=game.rounds[:-1])
    )


def _reviewed(saved: Saved) -> list[ReviewedTurn]:
    version, turns = st.session_state.get("review", (None, []))
    if version != (saved.id, saved.revision):
        game, turns, bar = _public(saved.game), [], st.empty()
        total = count_turns(game)
        for turn in review(game, max_cards):
            turns.append(turn)
            if len(turns) % 10 == 1:
                bar.progress(len(turns) / total, f"Reviewing turn {len(turns)} of {total}")
        bar.empty()
        st.session_state["review"] = (saved.id, saved.revision), turns
    return list(turns)


def _linked(key: str, last: int) -> int:
    written = st.query_params.get(key, "")
    return min(max(int(written), 1), last) if written.isdecimal() and len(written) < 9 else 1


def _go(round: int, turn: int) -> None:
    st.query_params.update({"round": str(round), "turn": str(turn)})


def _show_game(saved: Saved) -> None:
    with st.container():
        reviewed = _reviewed(saved)
    if not reviewed:
        st.info("A round can be reviewed once it is over, since a review shows every hand.")
        return
    round = _linked("round", reviewed[-1].round)
    turns = [turn for turn in reviewed if turn.round == round]
    number = _linked("turn", len(turns))
    left, right = st.columns([2, 1], gap="large")
    with left:
        scores = zip(saved.game.seats, saved.game.rounds[round - 1].state.scores, strict=True)
        result = ", ".join(f"{seat.name} {score:+}" for seat, score in scores)
        st.caption(plain(f"{saved.game.rules.name.title()}, round {round}: {result}"))
        _navigation(round, reviewed[-1].round, number, len(turns))
        show_turn(turns[number - 1])
    with right:
        _marked(turns)
        show_charts(saved.game, turns, number)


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
