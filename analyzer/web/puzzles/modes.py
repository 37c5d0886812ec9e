"""The other ways to train: the daily puzzle, the rush, and the player's own misses."""

import time

import streamlit as st

from analyzer.model.notation.speech import say_count
from analyzer.puzzles.library import daily, rush_puzzle
from analyzer.puzzles.progress import puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.training import RUSH_SECONDS, Rush, day_of
from analyzer.web.assets import component
from analyzer.web.puzzles.attempt import ask, attempt, task_of
from analyzer.web.puzzles.rated import bundled_games, chosen_game
from analyzer.web.text import plain
from analyzer.web.visitor import training


def _tools() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="small")


def show_daily() -> None:
    today, tools = day_of(time.time()), _tools()
    verdict = attempt(daily(today), tools, rated=True, occasion=f"-{today}")
    if verdict and verdict.is_best:
        training().solved_daily(today)
    tools.markdown(
        f"{today.day} {today:%B} · streak: **{say_count(training().streak(today), 'day')}**"
    )


def show_rush() -> None:
    rushes = training().rushes()
    if rushes and rushes[-1].seconds_left(time.time()):
        _rush(rushes[-1])
        return
    st.subheader("Puzzle rush", anchor=False)
    if rushes:
        last, best = rushes[-1], max(rush.solved for rush in rushes)
        st.info(
            f"Your last rush: {last.solved} solved and {last.failed} missed. Your best: {best}."
        )
    st.write(
        f"Solve as many as you can in {RUSH_SECONDS // 60} minutes. Each has one try and no hints."
    )
    game = st.segmented_control(
        "Game", bundled_games(), default=chosen_game(), required=True, format_func=str.title
    )
    st.button("Start", type="primary", on_click=lambda: training().start_rush(game, time.time()))


def _rush(rush: Rush) -> None:
    number, tools = rush.solved + rush.failed, _tools()
    puzzle = rush_puzzle(rush.game, rush.started, number)
    with tools, st.container(width=56):
        component("puzzles/countdown.js")(
            key="countdown", data=rush.seconds_left(time.time()), on_over_change=lambda: None
        )
    tools.markdown(f"**{rush.solved}** solved · {rush.failed} missed", width="content")
    st.markdown(plain(task_of(puzzle)))
    if verdict := ask(puzzle, tools, f"rush-{rush.started:.0f}-{number}", hints=False):
        training().answer_in_rush(rush, verdict.is_best, time.time())
        if not verdict.is_best:
            training().add_miss(puzzle, time.time())
        st.rerun()


def show_misses() -> None:
    now, misses = time.time(), training().misses()
    due = [(at, puzzle) for at, puzzle in misses if at <= now]
    # An answer moves a miss on in the schedule, but it stays on the board until Next.
    if "miss" not in st.session_state and due:
        st.session_state["miss"] = due[0]
    if "miss" not in st.session_state:
        st.subheader("My misses", anchor=False)
        st.write(
            f"Nothing is due. The next of {len(misses)} comes {_when(misses[0][0] - now)}."
            if misses
            else "There is nothing here yet."
        )
        st.caption(
            "Puzzles that you miss, and the lessons of your games once you have reviewed them, "
            "come back here at growing intervals."
        )
        return
    (at, puzzle), tools = st.session_state["miss"], _tools()
    attempt(puzzle, tools, rated=False, occasion=f"-{at:.0f}")
    others = [miss for miss in due if puzzle_id(miss[1]) != puzzle_id(puzzle)]
    tools.button(
        f"Next ({len(others)} due)" if others else "Done", on_click=_go_on, args=(others, at)
    )


def _go_on(others: list[tuple[float, Puzzle]], at: float) -> None:
    st.session_state.pop("miss", None)
    if others:
        st.session_state["miss"] = next((miss for miss in others if miss[0] > at), others[0])


def _when(seconds: float) -> str:
    units = (("day", 86_400), ("hour", 3600), ("minute", 60))
    unit, size = next(((unit, size) for unit, size in units if seconds >= 0.9 * size), units[-1])
    return f"in {say_count(max(round(seconds / size), 1), unit)}"
