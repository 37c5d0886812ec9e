"""The usual way to train: the next puzzle near the player's level, or one that they choose."""

from dataclasses import replace
from functools import lru_cache, partial
from random import Random

import streamlit as st

from analyzer.model.errors import InputError, located, quote
from analyzer.model.rules import PRESETS, Rules, read_number
from analyzer.puzzles.generate import LEVELS, generate
from analyzer.puzzles.library import bundled, id_of, matching, near
from analyzer.puzzles.progress import Result
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.rating import Rating
from analyzer.puzzles.themes import THEMES
from analyzer.storage.errors import StoreError
from analyzer.web.choices import last_game, remember_game
from analyzer.web.puzzles.attempt import MARKS, attempt, is_double_tap, results
from analyzer.web.rules.saved import linked_rules, rules_query, saved_set_buttons
from analyzer.web.text import show_error
from analyzer.web.uploads import uploaded_puzzle
from analyzer.web.visitor import training

_ANY = "Any theme"


def bundled_games() -> list[str]:
    return [name for name in PRESETS if matching(name)]


def chosen_game() -> str:
    """The bundled game that is nearest to the one last chosen."""
    return next(game for game in bundled_games() if last_game().startswith(game))


def show_rated() -> None:
    # One row above the board, so that a phone has its height for the board.
    tools, board = st.container(horizontal=True, gap="xsmall"), st.container()
    # The list is filled in last, so that it counts the puzzle that this run has solved.
    chooser = tools.container(width="content")
    with st.expander("Upload a puzzle"):
        upload = uploaded_puzzle("puzzles")
    with board:
        own = upload or _house_puzzle()
        attempt(puzzle := own or _linked_puzzle(), tools, rated=own is None)
        if upload:
            st.caption(
                "This is your uploaded puzzle. Remove the file below to go back to the list."
            )
            return
    tools.button("Next puzzle", on_click=partial(_open_next, puzzle))
    with chooser, st.popover("Choose"):
        if rules := saved_set_buttons("puzzles"):
            st.query_params.from_dict(rules_query(rules))
            st.rerun()
        if own:
            st.button("Back to the bundled puzzles", on_click=st.query_params.clear)
        else:
            _choose(puzzle)


def _theme() -> str | None:
    return theme if (theme := st.query_params.get("theme")) in THEMES else None


def _near_my_level(puzzles: list[Puzzle]) -> Puzzle:
    try:
        rating, ratings = training().rating(), training().puzzle_ratings()
    except StoreError:
        rating, ratings = Rating().value, {}
    seen = results()  # also the seed, so that a refresh gives the same puzzle
    return near(
        rating, puzzles, seen, ratings, Random(f"{len(seen)} {st.query_params.get('puzzle')}")
    )


def _open(puzzle: Puzzle, theme: str | None) -> None:
    st.query_params.from_dict({"puzzle": puzzle.name} | ({"theme": theme} if theme else {}))


def _open_next(puzzle: Puzzle) -> None:
    if is_double_tap():
        return
    if "rules" in st.query_params:
        st.query_params["number"] = str(_number() + 1)
        return
    game = puzzle.position.rules.name
    puzzles = matching(game, theme=_theme()) or matching(game)
    _open(_near_my_level([other for other in puzzles if other is not puzzle] or puzzles), _theme())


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
    if (name := st.query_params.get("puzzle")) in bundled():
        return bundled()[name]
    if name:
        show_error(f"there is no bundled puzzle {quote(name)}")
    # Not written to the address, where it would cost a press of Back. Solving it does not move on.
    game, theme = chosen_game(), _theme()
    if (key := f"first {game} {theme}") not in st.session_state:
        puzzles = matching(game, theme=theme) or [
            p for g in bundled_games() for p in matching(g, theme=theme)
        ]
        st.session_state[key] = _near_my_level(puzzles)
    first: Puzzle = st.session_state[key]
    return first


def _choose(puzzle: Puzzle) -> None:
    game, level, done = puzzle.position.rules.name, puzzle.difficulty or 1, results()
    theme, state = _theme() if _theme() in puzzle.themes else None, st.session_state
    group = matching(game, level, theme)
    labels = {p.name + MARKS[done.get(id_of(p.name))]: p for p in group}
    label = puzzle.name + MARKS[done.get(id_of(puzzle.name))]
    state.update({"puzzle-game": game, "puzzle-level": level, "puzzle-name": label})
    state["puzzle-theme"] = theme or _ANY

    def regroup() -> None:
        remember_game(game := state["puzzle-game"])
        level, theme = state["puzzle-level"], state["puzzle-theme"]
        theme = theme if theme != _ANY and matching(game, theme=theme) else None
        puzzles = matching(game, level, theme) or matching(game, theme=theme)
        _open(next((p for p in puzzles if not _is_solved(p, done)), puzzles[0]), theme)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        for name, options, key in (
            ("Game", bundled_games(), "game"),
            ("Difficulty", LEVELS, "level"),
        ):
            st.segmented_control(
                name,
                options,
                required=True,
                format_func=lambda option: str(option).title(),
                key=f"puzzle-{key}",
                on_change=regroup,
            )
    themes = [_ANY, *(name for name in THEMES if matching(game, theme=name))]
    st.selectbox("Theme", themes, format_func=str.capitalize, key="puzzle-theme", on_change=regroup)
    st.selectbox(
        f"Puzzle ({sum(_is_solved(p, done) for p in group)} of {len(group)} solved)",
        labels,
        key="puzzle-name",
        on_change=lambda: _open(labels.get(state["puzzle-name"], puzzle), theme),
    )


def _is_solved(puzzle: Puzzle, done: dict[str, Result]) -> bool:
    return done.get(id_of(puzzle.name), 0) >= Result.SOLVED_WITH_HELP
