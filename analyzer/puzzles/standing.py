"""How a visitor stands, in words. Puzzles must open even while the database cannot be read."""

from collections.abc import Mapping
from datetime import date

from msgspec import Struct

from analyzer.language import say, say_n, sentences
from analyzer.puzzles import library
from analyzer.puzzles.progress import Result, puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.themes import THEME_NAMES
from analyzer.puzzles.training import Training
from analyzer.storage.errors import StoreError

_MARKS = {
    Result.TRIED: say("tried"),
    Result.SOLVED_WITH_HELP: say("solved with hints"),
    Result.SOLVED: say("solved"),
}


class Listed(Struct):
    id: str
    title: str


class Choices(Struct):
    """The puzzles of one game, level and theme. `games` and `themes` have titles by their codes."""

    games: dict[str, str]
    game: str
    themes: dict[str, str]
    theme: str
    solved: int
    puzzles: list[Listed]


def tried(mine: Training) -> dict[str, Result]:
    try:
        return mine.results()
    except StoreError:
        return {}  # the message comes when there is something to save


def marked_title(puzzle: Puzzle, results: Mapping[str, Result]) -> str:
    result = results.get(puzzle_id(puzzle))
    return sentences(library.title_of(puzzle), _MARKS[result] if result else "", gap=" · ")


def rating_standing(mine: Training) -> str:
    try:
        return say("Rating {rating}", rating=round(mine.rating()))
    except StoreError:
        return ""


def daily_standing(mine: Training, day: date) -> str:
    try:
        return say_n("Streak: {count} day", "Streak: {count} days", mine.streak(day))
    except StoreError:
        return ""


def choices(mine: Training, game: str, level: int | None, theme: str) -> Choices:
    game, results = library.nearest_game(game), tried(mine)
    themes = {
        code: name for code, name in THEME_NAMES.items() if library.matching(game, theme=code)
    }
    theme = theme if theme in themes else ""
    # A list of only those with no play would be a list of answers.
    puzzles = library.matching(game, level, None if theme in ("", "no play") else theme)
    puzzles.sort(key=library.list_order)
    ids = [library.id_of(puzzle.name) for puzzle in puzzles]
    return Choices(
        games={name: rules.title for name, rules in library.games().items()},
        game=game,
        themes=dict(themes),
        theme=theme,
        solved=sum(results.get(id, 0) >= Result.SOLVED_WITH_HELP for id in ids),
        puzzles=[Listed(id, marked_title(p, results)) for id, p in zip(ids, puzzles, strict=True)],
    )
