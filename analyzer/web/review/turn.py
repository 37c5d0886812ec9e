"""One turn of a review: what happened, a second try, and the answer."""

from functools import lru_cache

import streamlit as st

from analyzer.explain.question import Question
from analyzer.explain.verdict import judge_table
from analyzer.game.moves import Move
from analyzer.model.notation.speech import say_card, say_list
from analyzer.model.referee import cards_played
from analyzer.puzzles.generate import difficulty
from analyzer.puzzles.puzzle import Puzzle, expect_of
from analyzer.review.lessons import Lesson
from analyzer.review.turns import ReviewedTurn, lets_next_go_out, may_end_without_playing
from analyzer.solver.play import Play
from analyzer.solver.solve import proved, solve
from analyzer.solver.sweep import max_cards
from analyzer.web.analyze.sheet import Sheet
from analyzer.web.board import show_position, solve_by_hand, step_player
from analyzer.web.links import link_to
from analyzer.web.text import plain

_VIEWS = ("What happened", "Retry this turn", "Answer")
_best = lru_cache(maxsize=32)(solve)


def view_key(game: str, round: int, turn: int) -> str:
    """Each turn of each game has its own switch, so that going on never gives an answer away."""
    return f"view-{game}-{round}-{turn}"


def show_turn(game: str, reviewed: ReviewedTurn, lesson: Lesson | None) -> None:
    turn, best = reviewed.turn, proved(_best(reviewed.position))
    name, key = (
        f"round-{reviewed.round}-turn-{turn.number}",
        view_key(game, reviewed.round, turn.number),
    )
    st.session_state.setdefault(key, _VIEWS[0])
    view = st.segmented_control(
        "View", _VIEWS, required=True, label_visibility="collapsed", key=key
    )
    with st.container():
        if view == _VIEWS[0] or (view == _VIEWS[2] and not lesson):
            st.markdown(
                f"**Turn {turn.number}:** {plain(reviewed.player)} {plain(reviewed.action)}."
            )
            for mark in reviewed.marks:
                st.warning(plain(mark))
            if reviewed.fact:
                st.caption(plain(reviewed.fact))
    with st.container():
        if view == _VIEWS[1] and lesson:
            _retry(lesson.task, lesson.question, lesson.better)
        elif view == _VIEWS[2] and lesson:
            st.markdown(plain(lesson.text))
            _show_play(lesson.better)
        elif view == _VIEWS[1] and reviewed.safer and not reviewed.missed_win:
            _retry_safely(reviewed, reviewed.safer)
        elif view == _VIEWS[1]:
            _retry(f"Play the most {best.position.rules.pieces}.", Question(best.position), best)
        elif view == _VIEWS[2]:
            _answer(reviewed, best)
        elif turn.played:
            step_player(turn.position, turn.table, key="turn", at_end=True)
        else:
            show_position(turn.position, key="turn")
    puzzle = Puzzle(
        position=reviewed.position,
        name=f"Round {reviewed.round}, turn {turn.number}",
        expect=expect_of(best) if best.status == "optimal" else {},
        difficulty=difficulty(best) if best.played else None,
    )
    with st.container(horizontal=True):
        st.download_button(
            "Save as a puzzle",
            puzzle.to_toml(),
            f"{name}.toml",
            on_click="ignore",
            help=f"A puzzle asks for the most {best.position.rules.pieces}.",
        )
        link_to("Analyze this turn", "analyze", Sheet.of_turn(turn.before).link)


def _retry(task: str, question: Question, best: Play) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(plain(task))
        gave_up = st.button("Play nothing" if question.is_pinned else "There is no play")
    outcome = st.container()
    table = solve_by_hand(question.position, best, key="retry")
    if gave_up or table is not None:
        verdict = judge_table(question, None if gave_up else table, best)
        (outcome.success if verdict.is_best else outcome.info)(verdict.text)


def _show_play(play: Play) -> None:
    if play.played:
        step_player(play.position, play, key="answer")
    else:
        show_position(play.position, key="answer")


def _retry_safely(reviewed: ReviewedTurn, safer: Move) -> None:
    position, rival, state = reviewed.position, reviewed.next_player, reviewed.turn.before
    theirs = say_list(map(say_card, reviewed.turn.after.position.hand))
    st.markdown(plain(f"Keep {rival} from going out with {theirs}."))
    answer = None
    if played := cards_played(position, safer.table):
        answer = Play(position=position, old_melds=position.table, table=safer.table, played=played)
    other = state.view(state.seat).draw_or_pass
    holds = may_end_without_playing(state) and st.button(f"{other.kind.title()} instead")
    outcome = st.container()
    table = solve_by_hand(position, answer, key="retry")
    move = other if holds else None if table is None else Move.play(table)
    if move and lets_next_go_out(reviewed.turn, move, max_cards):
        outcome.warning(plain(f"That lets {rival} go out."))
    elif move:
        outcome.success(plain(f"Right: {rival} cannot go out after that."))


def _answer(reviewed: ReviewedTurn, best: Play) -> None:
    if reviewed.safer and not reviewed.missed_win:
        st.markdown(plain(reviewed.safer_turn))
        if reviewed.safer.kind == "play":
            step_player(reviewed.position, reviewed.safer.table, key="answer")
            return
    elif best.played:
        st.markdown(
            f"The most {best.position.rules.pieces} that could be played: {best.cards_played}."
        )
        step_player(reviewed.position, best, key="answer")
        return
    else:
        st.markdown("There was no play.")
    show_position(reviewed.position, key="answer")
