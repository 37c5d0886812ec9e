"""A position as the query of a link."""

from collections.abc import Mapping

from analyzer.game.state import State
from analyzer.model.errors import InputError, located
from analyzer.model.notation.reading import format_cards, format_table
from analyzer.model.position import Position
from analyzer.puzzles.files import MAX_BYTES, TOO_LARGE
from analyzer.puzzles.plain import read_settings
from analyzer.puzzles.puzzle import Puzzle
from analyzer.solver.task import Objective

QUERY_KEYS = (
    *("rules", "table", "hand", "opened", "objective", "house"),
    *("play", "keep", "leave", "others"),
)


def to_query(position: Position, objective: Objective = "cards") -> dict[str, str]:
    """The keys of a puzzle file, less those that have their default."""
    query = {
        "rules": position.rules.name,
        "table": format_table(position.entries),
        "hand": format_cards(position.hand),
        "opened": "" if position.opened else "false",
        "objective": "" if objective == "cards" else objective,
        "house": format_house(position.rules.house),
    }
    return {key: value for key, value in query.items() if value}


def link_of(puzzle: Puzzle) -> dict[str, str]:
    """With the pins, and the other hands' sizes."""
    more = {
        "play": format_cards(puzzle.play),
        "keep": format_cards(puzzle.keep),
        "leave": format_table(puzzle.leave),
        "others": " ".join(map(str, puzzle.others)),
    }
    return to_query(puzzle.position, puzzle.objective) | {k: v for k, v in more.items() if v}


def link_of_turn(state: State) -> dict[str, str]:
    """What the seat to move is facing."""
    return link_of(Puzzle(position=state.position, others=other_hands(state)))


def other_hands(state: State) -> tuple[int, ...]:
    """Their sizes, from the next player on."""
    return state.hand_sizes[state.seat + 1 :] + state.hand_sizes[: state.seat]


def format_house(house: Mapping[str, object]) -> str:
    return ",".join(f"{key}={str(value).lower()}" for key, value in house.items())


def from_query(query: Mapping[str, str]) -> Puzzle:
    """Raises `InputError` with the messages of a puzzle file. Other keys are left alone."""
    keys: dict[str, object] = {key: query[key] for key in QUERY_KEYS if query.get(key)}
    if sum(map(len, query.values())) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    with located("house"):
        keys["house"] = read_settings([query.get("house", "")], {})
    return Puzzle.from_keys({"hand": "", **keys}, "position")
