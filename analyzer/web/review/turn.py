"""One turn of a review: what happened, a second try, and the answer."""

from functools import lru_cache

import streamlit as st

from analyzer.explain.alternatives import say_size
from analyzer.language import say
from analyzer.model.notation.speech import say_some
from analyzer.players.hurry import best_play
from analyzer.puzzles.generate import difficulty
from analyzer.puzzles.lessons import puzzle_of, safety_puzzle
from analyzer.puzzles.links import link_of_turn
from analyzer.puzzles.puzzle import Puzzle, expect_of
from analyzer.review.lessons import Lesson
from analyzer.review.turns import ReviewedTurn
from analyzer.solver.play import Play
from analyzer.web.board import show_position, solve_by_hand, step_player
from analyzer.web.links import link_to
from analyzer.web.text import plain, translated

# The values of the switch under `view_key`, and their labels.
HAPPENED, RETRY, ANSWER = "happened", "retry", "answer"
_VIEWS = {HAPPENED: say("What happened"), RETRY: say("Retry this turn"), ANSWER: say("Answer")}
_best = lru_cache(maxsize=32)(best_play)


def view_key(game: str, round: int, turn: int) -> str:
    """Each turn of each game has its own switch, so that going on never gives an answer away."""
    return f"view-{game}-{round}-{turn}"


def show_turn(game: str, reviewed: ReviewedTurn, lesson: Lesson | None) -> None:
    turn, best = reviewed.turn, _best(reviewed.position)
    name = say("Round {round}, turn {turn}", round=reviewed.round, turn=turn.number)
    st.session_state.setdefault(key := view_key(game, reviewed.round, turn.number), HAPPENED)
    view = st.segmented_control(
        plain(say("View")),
        _VIEWS,
        required=True,
        format_func=lambda view: plain(_VIEWS[view]),
        label_visibility="collapsed",
        key=key,
    )
    with st.container():
        if view == HAPPENED or (view == ANSWER and not lesson):
            _tell(reviewed)
    with st.container():
        if view == RETRY:
            _retry(reviewed, lesson, name)
        elif view == ANSWER:
            _answer(reviewed, lesson, best)
        elif turn.played:
            step_player(turn.position, turn.table, key="turn", at_end=True)
        else:
            show_position(turn.position, key="turn")
    puzzle = Puzzle(
        position=reviewed.position,
        name=translated(name),
        expect=expect_of(best) if best.status == "optimal" else {},
        difficulty=difficulty(best) if best.played else None,
    )
    with st.container(horizontal=True):
        st.download_button(
            plain(say("Save as a puzzle")),
            puzzle.to_toml(),
            f"round-{reviewed.round}-turn-{turn.number}.toml",
            on_click="ignore",
            help=plain(say("A puzzle asks for the largest play.")),
        )
        link_to(say("Analyze this turn"), "analyze", link_of_turn(turn.before))


def _tell(reviewed: ReviewedTurn) -> None:
    heading = say("Turn {turn}:", turn=reviewed.turn.number)
    action = say("{player} {action}.", player=reviewed.player, action=reviewed.action)
    st.markdown(f"**{plain(heading)}** {plain(action)}")
    for mark in reviewed.marks:
        st.warning(plain(mark))
    if reviewed.fact:
        st.caption(plain(reviewed.fact))


def _retry(reviewed: ReviewedTurn, lesson: Lesson | None, name: str) -> None:
    before = reviewed.turn.before
    if lesson:
        solve_by_hand(puzzle_of(lesson, name, before), key="retry", text=lesson.task)
    elif reviewed.safer and not reviewed.missed_win:
        puzzle = safety_puzzle(before, reviewed.safer, name)
        facts = {"player": reviewed.next_player, "cards": say_some(puzzle.rival)}
        task = say("Keep {player} from going out with {cards}.", **facts)
        solve_by_hand(puzzle, key="retry", text=task)
    else:
        solve_by_hand(Puzzle(position=reviewed.position, name=name), key="retry")


def _answer(reviewed: ReviewedTurn, lesson: Lesson | None, best: Play) -> None:
    if lesson:
        text, play = lesson.text, lesson.better
    elif reviewed.safer and not reviewed.missed_win:
        text = reviewed.safer_turn
        play = safety_puzzle(reviewed.turn.before, reviewed.safer, "").better_play or best
    elif best.played:
        text, play = say("The largest play: {size}.", size=say_size(best)), best
    elif best.status == "optimal":
        text, play = say("There was no play."), best
    else:
        text, play = say("The time limit was reached before a play was found or ruled out."), best
    st.markdown(plain(text))
    if play.played:
        step_player(play.position, play, key="answer")
    else:
        show_position(play.position, key="answer")
