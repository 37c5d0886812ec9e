"""One puzzle on the board, and the verdict on what is done with it."""

import time
from functools import lru_cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analyzer.explain.verdict import Verdict
from analyzer.game.rule_words import describe
from analyzer.model.notation.files import load_json
from analyzer.model.notation.speech import say_cards, say_some
from analyzer.puzzles.links import to_query
from analyzer.puzzles.progress import Result, puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.rating import estimate
from analyzer.puzzles.solution import solution_of, verdict_on
from analyzer.solver.play import Play
from analyzer.solver.solve import proved
from analyzer.storage.errors import StoreError
from analyzer.web.board import solve_by_hand, was_helped
from analyzer.web.links import link_to
from analyzer.web.text import plain, show_error
from analyzer.web.visitor import training

_DOUBLE_TAP = 0.8  # seconds
MARKS = {
    None: "",
    Result.TRIED: " · tried",
    Result.SOLVED_WITH_HELP: " · solved with hints",
    Result.SOLVED: " · solved",
}


def results() -> dict[str, Result]:
    try:
        return training().results()
    except StoreError:
        return {}  # the message comes when there is something to save


@lru_cache(maxsize=64)
def _solution(keys: str) -> Play:
    return proved(solution_of(Puzzle.from_keys(load_json(keys))))


def task_of(puzzle: Puzzle) -> str:
    position, rules = puzzle.position, puzzle.position.rules
    aim = rules.pieces if puzzle.objective == "cards" else "points"
    task = [f"{'Open with' if position.must_open else 'Play'} the most {aim}."]
    if puzzle.rival:
        task = [
            f"Make a play, but keep the next player from going out with {say_some(puzzle.rival)}."
        ]
    task += [f"Play {say_some(puzzle.play)}."] if puzzle.play else []
    task += [f"Keep {say_some(puzzle.keep)}."] if puzzle.keep else []
    task += [f"Leave {say_cards(meld)} whole." for meld in puzzle.leave]
    return " ".join([*task, *(f"{rule}." for rule in describe(rules))])


def is_double_tap() -> bool:
    """Whether the puzzle on the board came too lately for a tap to have been meant for it."""
    _, shown = st.session_state.get("puzzle shown", ("", 0.0))
    return bool(time.monotonic() - shown < _DOUBLE_TAP)


def ask(puzzle: Puzzle, tools: DeltaGenerator, key: str, hints: bool = True) -> Verdict | None:
    """The board, and among the tools the other answer. None until an answer is given."""
    solution = _solution(puzzle.to_json_line())
    table = solve_by_hand(solution.start, solution if hints else None, key=key)
    if st.session_state.get("puzzle shown", ("",))[0] != key:
        st.session_state["puzzle shown"] = key, time.monotonic()
    gave_up = tools.button("There is no play", key=f"{key}-none") and not is_double_tap()
    return verdict_on(puzzle, None if gave_up else table, solution) if gave_up or table else None


def attempt(
    puzzle: Puzzle, tools: DeltaGenerator, rated: bool, occasion: str = ""
) -> Verdict | None:
    """`occasion` tells a puzzle that has come back from its last time on the board."""
    key, outcome = f"puzzle-{puzzle_id(puzzle)}{occasion}", st.empty()
    title = f"**{plain(puzzle.name[:200])}**{MARKS[results().get(puzzle_id(puzzle))]}"
    outcome.markdown(f"{title} · {plain(task_of(puzzle))}")  # until the verdict takes its place
    verdict = ask(puzzle, tools, key)
    try:
        change = _record(puzzle, verdict, key, rated)
        if verdict:
            rating = f" Rating {training().rating():.0f} ({change:+.0f})." if change else ""
            if change and change < 0 and verdict.is_best:
                rating += " A hint, or a wrong first try, counts as a loss."
            (outcome.success if verdict.is_best else outcome.warning)(verdict.text + rating)
        if verdict and verdict.is_best:
            _about(puzzle, rated)
    except StoreError as error:
        if verdict:
            outcome.info(verdict.text)
        show_error(error)
    link_to("Analyze", "analyze", to_query(puzzle.position, puzzle.objective))
    return verdict


def _record(puzzle: Puzzle, verdict: Verdict | None, key: str, rated: bool) -> float | None:
    """Each rerun has the same hint and verdict again, and they count once."""
    known = st.session_state.setdefault(f"{key}:recorded", {})
    if was_helped(key) and not known.get("helped"):
        training().note_hint(puzzle)
        known["helped"] = True
    if verdict and known.get("verdict") != verdict and not known.get("solved"):
        moved = training().answer(puzzle, verdict.is_best, time.time(), rated)
        known |= {"verdict": verdict, "change": moved, "solved": verdict.is_best}
    change: float | None = known.get("change")
    return change


def _about(puzzle: Puzzle, rated: bool) -> None:
    facts = [puzzle.note[:1000], f"Themes: {', '.join(puzzle.themes)}." * bool(puzzle.themes)]
    if rated:
        rating = training().puzzle_ratings().get(puzzle_id(puzzle)) or estimate(puzzle)
        guess = ", mostly an estimate from its structure" * (rating.deviation > 150)
        facts.append(f"This puzzle is rated {rating.value:.0f}{guess}.")
    st.caption(plain(" ".join(filter(None, facts))))
