"""The Puzzles page: find the best play by hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analyzer.database import StoreError
from analyzer.explain.question import Question
from analyzer.explain.verdict import Verdict, judge
from analyzer.model.errors import InputError, located, quote
from analyzer.model.referee import cards_played
from analyzer.model.rules import PRESETS, Rules, read_number
from analyzer.puzzles.files import bundled_folder, read_path
from analyzer.puzzles.generate import LEVELS, generate
from analyzer.puzzles.links import to_query
from analyzer.puzzles.progress import Result, puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver.play import Play
from analyzer.solver.program import Clock
from analyzer.solver.solve import TIME_LIMIT, proved
from analyzer.web.board import solve_by_hand, was_helped
from analyzer.web.choices import last_game, remember_game
from analyzer.web.links import link_to
from analyzer.web.rules.saved import linked_rules, rules_query, saved_set_buttons
from analyzer.web.rules.words import describe
from analyzer.web.text import plain, show_error
from analyzer.web.uploads import uploaded_puzzle
from analyzer.web.visitor import progress

_MARKS = {
    None: "",
    Result.TRIED: " · tried",
    Result.SOLVED_WITH_HELP: " · solved with hints",
    Result.SOLVED: " · solved",
}


@lru_cache(maxsize=32)
def _best(question: Question) -> Play:
    return next(question.plays(Clock(TIME_LIMIT)))


@cache
def _bundled() -> dict[str, Puzzle]:
    """By name, from easy to hard. Those with no play come last in level 1."""
    puzzles = [entry.puzzle() for entry in read_path(bundled_folder())]
    return {p.name: p for p in sorted(puzzles, key=lambda p: p.difficulty or 1.5)}


def show() -> None:
    # One row above the board, so that a phone has its height for the board.
    tools, board = st.container(horizontal=True, gap="xsmall"), st.container()
    # The list is filled in last, so that it counts the puzzle that this run has solved.
    chooser = tools.container(width="content")
    with st.expander("Upload a puzzle"):
        upload = uploaded_puzzle("puzzles")
    with board:
        puzzle = upload or _house_puzzle() or _linked_puzzle()
        _attempt(puzzle, tools, go_on=None if upload else partial(_open_next, puzzle))
        if upload:
            st.caption(
                "This is your uploaded puzzle. Remove the file below to go back to the list."
            )
    if not upload:
        with chooser, st.popover("Choose"):
            _choose(puzzle)


def _results() -> dict[str, Result]:
    try:
        return progress().results()
    except StoreError:
        return {}  # the message comes when there is something to save


def _is_solved(puzzle: Puzzle, results: dict[str, Result]) -> bool:
    return results.get(puzzle_id(puzzle), 0) >= Result.SOLVED_WITH_HELP


def _group(game: str, level: int | None = None) -> list[Puzzle]:
    return [
        puzzle
        for puzzle in _bundled().values()
        if puzzle.position.rules.name == game and level in (None, puzzle.difficulty or 1)
    ]


def _first_unsolved(puzzles: list[Puzzle]) -> Puzzle:
    results = _results()
    return next((puzzle for puzzle in puzzles if not _is_solved(puzzle, results)), puzzles[0])


def _open_first_unsolved(puzzles: list[Puzzle]) -> None:
    st.query_params.from_dict({"puzzle": _first_unsolved(puzzles).name})


def _open_next(puzzle: Puzzle) -> None:
    if "rules" in st.query_params:
        st.query_params["number"] = str(_number() + 1)
    else:
        puzzles = _group(puzzle.position.rules.name)
        at = puzzles.index(puzzle) + 1
        _open_first_unsolved(puzzles[at:] + puzzles[:at])


def _number() -> int:
    with located("number"):
        return read_number(st.query_params.get("number", 1), 1, 10**9)


def _house_puzzle() -> Puzzle | None:
    """No bundled puzzle has a family's own rules, so those are made as they are asked for."""
    try:
        rules = linked_rules()
        return _generated(rules, rules.name, _number()) if rules else None
    except InputError as error:
        show_error(error)
        st.query_params.clear()
        return None


@lru_cache(maxsize=64)
def _generated(rules: Rules, preset: str, number: int) -> Puzzle:
    puzzle = next(generate(rules, seed=number, patience=10))
    return replace(puzzle, name=f"{PRESETS[preset].title} no. {number}")


def _linked_puzzle() -> Puzzle:
    name, games = st.query_params.get("puzzle"), _games()
    if name in _bundled():
        return _bundled()[name]
    if name:
        show_error(f"there is no bundled puzzle {quote(name)}")
    # Not written to the address, where it would cost a press of Back. Solving it does not move on.
    family = next(game for game in games if last_game().startswith(game))
    first: Puzzle = st.session_state.setdefault(f"first {family}", _first_unsolved(_group(family)))
    return first


def _games() -> list[str]:
    names = {puzzle.position.rules.name for puzzle in _bundled().values()}
    return [name for name in PRESETS if name in names]


def _choose(puzzle: Puzzle) -> None:
    if rules := saved_set_buttons("puzzles"):
        st.query_params.from_dict(rules_query(rules))
        st.rerun()
    if puzzle.name not in _bundled() or "rules" in st.query_params:
        st.button("Back to the bundled puzzles", on_click=st.query_params.clear)
        return
    game, level, results = puzzle.position.rules.name, puzzle.difficulty or 1, _results()
    group, state = _group(game, level), st.session_state
    labels = {p.name: p.name + _MARKS[results.get(puzzle_id(p))] for p in group}
    state.update({"puzzle-game": game, "puzzle-level": level, "puzzle-name": labels[puzzle.name]})

    def regroup() -> None:
        remember_game(state["puzzle-game"])
        _open_first_unsolved(_group(state["puzzle-game"], state["puzzle-level"]))

    def pick() -> None:
        names = {label: name for name, label in labels.items()}
        st.query_params["puzzle"] = names.get(state["puzzle-name"], puzzle.name)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.segmented_control(
            "Game",
            _games(),
            required=True,
            format_func=str.title,
            key="puzzle-game",
            on_change=regroup,
        )
        st.segmented_control(
            "Difficulty", LEVELS, required=True, key="puzzle-level", on_change=regroup
        )
        solved = sum(_is_solved(p, results) for p in group)
        st.selectbox(
            f"Puzzle ({solved} of {len(group)} solved)",
            labels.values(),
            key="puzzle-name",
            on_change=pick,
            width=330,
        )


def _attempt(puzzle: Puzzle, tools: DeltaGenerator, go_on: Callable[[], None] | None) -> None:
    best = proved(_best(puzzle.question))
    position, key = best.start, f"puzzle-{puzzle_id(puzzle)}"
    aim = position.rules.pieces if puzzle.objective == "cards" else "points"
    task = f"{'Open with' if position.must_open else 'Play'} the most {aim}."
    house = "".join(f" {rule}." for rule in describe(position.rules))
    outcome = st.empty()  # the task, until the verdict takes its place
    outcome.markdown(f"**{plain(puzzle.name[:200])}** · {task} {plain(house)}")
    table = solve_by_hand(position, best, key=key)
    link_to("Analyze", "analyze", to_query(position, puzzle.objective))
    with tools:
        gave_up = st.button("There is no play")
        if go_on:
            st.button("Next puzzle", on_click=go_on)
    if gave_up or table is not None:
        played = () if gave_up or table is None else cards_played(position, table)
        verdict = judge(played, best, puzzle.objective)
        if table and played and (broken := puzzle.question.broken_pin(table)):
            verdict = Verdict(False, f"A legal play, but in this puzzle {broken}.")
        solved = Result.SOLVED_WITH_HELP if was_helped(key) else Result.SOLVED
        with outcome.container():
            (st.success if verdict.is_best else st.warning)(verdict.text)
            if verdict.is_best and puzzle.note:
                st.caption(plain(puzzle.note[:1000]))
            try:
                progress().record(puzzle, solved if verdict.is_best else Result.TRIED)
            except StoreError as error:
                show_error(error)
