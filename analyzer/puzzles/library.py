"""The bundled puzzles, and which one comes next: rated, daily or in a rush."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from functools import cache, lru_cache
from hashlib import sha256
from random import Random

from analyzer.language import say
from analyzer.language.message import Message, Phrase
from analyzer.model.cards import in_order
from analyzer.model.rules import HOUSE_KEYS, PRESETS, Rules
from analyzer.puzzles.files import bundled_folder, read_path
from analyzer.puzzles.progress import puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.rating import Rating, estimate

FIRST_TABLES = range(2, 7)  # the melds on the table in each of a newcomer's first puzzles
_NEAREST = 8  # that the next puzzle is drawn from
_RUSH_START, _RUSH_STEP = 750, 45  # ratings


@cache
def bundled() -> dict[str, Puzzle]:
    """By name, from easy to hard. The named ones with no play come last in level 1."""
    puzzles = [entry.puzzle() for entry in read_path(bundled_folder())]
    return {p.name: p for p in sorted(puzzles, key=lambda p: p.difficulty or 1.5)}


@cache
def id_of(name: str) -> str:
    return puzzle_id(bundled()[name])


@cache
def by_id() -> dict[str, Puzzle]:
    return {id_of(name): puzzle for name, puzzle in bundled().items()}


@cache
def games() -> dict[str, Rules]:
    """The presets that have more bundled puzzles than a newcomer's first ones."""
    return {
        name: rules for name, rules in PRESETS.items() if len(matching(name)) > len(FIRST_TABLES)
    }


def first_name(rules: Rules, melds: int) -> str:
    return f"{rules.title} for a newcomer, {melds} melds"


def first_puzzles(game: str) -> list[Puzzle]:
    """Easy ones that every game has, from the smallest table to the largest."""
    rules = PRESETS.get(game, Rules())
    return [bundled()[first_name(rules, melds)] for melds in FIRST_TABLES]


def nearest_game(name: str) -> str:
    """Of `games()`, the one that differs from this preset in the fewest rules."""
    wanted = PRESETS.get(name, Rules())

    def differences(game: str) -> tuple[bool, int]:
        same = (getattr(games()[game], key) == getattr(wanted, key) for key in HOUSE_KEYS)
        return games()[game].pieces != wanted.pieces, -sum(same)

    return min(games(), key=differences)


def title_of(puzzle: Puzzle) -> str:
    """Its name, or else a number if it is a bundled one whose name would help to solve it.

    The names in training/themes/ end in a letter for the theme.
    """
    twin = bundled().get(puzzle.name)
    if twin is None:
        return puzzle.name[:200] if len(puzzle.name) > 200 else puzzle.name
    if twin.source != "self-play" and "no play" not in twin.themes:
        return Message(Phrase(twin.name, {}))
    number = int(id_of(twin.name), 16) % 90_000 + 10_000
    return say("{game} no. {number}", game=twin.position.rules.title, number=number)


def note_of(puzzle: Puzzle) -> str:
    """What a puzzle says of its solution. The catalogues have the bundled ones' notes."""
    twin = bundled().get(puzzle.name)
    is_bundled = twin and twin.note and twin.note == puzzle.note
    return Message(Phrase(puzzle.note, {})) if is_bundled else puzzle.note[:1000]


def list_order(puzzle: Puzzle) -> tuple[int, str]:
    """By level. Within one, the place in the list must not tell the theme."""
    title = title_of(puzzle)
    return puzzle.difficulty or 1, "" if title == puzzle.name else id_of(puzzle.name)


def matching(game: str, level: int | None = None, theme: str | None = None) -> list[Puzzle]:
    return [
        puzzle
        for puzzle in bundled().values()
        if puzzle.position.rules.name == game
        and level in (None, puzzle.difficulty or 1)
        and theme in (None, *puzzle.themes)
    ]


def near(
    rating: float,
    puzzles: Sequence[Puzzle],
    seen: Collection[str],
    ratings: Mapping[str, Rating],
    rng: Random,
) -> Puzzle:
    """One of about this rating, and one that has not been seen if there is any. Both go by id."""

    def distance(puzzle: Puzzle) -> tuple[bool, float]:
        id = id_of(puzzle.name)
        return id in seen, abs((ratings.get(id) or estimate(puzzle)).value - rating)

    nearest = sorted(puzzles, key=distance)[:_NEAREST]
    return rng.choice([p for p in nearest if id_of(p.name) not in seen] or nearest)


@lru_cache(maxsize=8)
def daily(day: date) -> Puzzle:
    """The same for everyone. Adding puzzles seldom changes it, since each draws its own lot."""
    fit = (p for p in bundled().values() if p.difficulty in (2, 3, 4) and _has_a_play(p))
    return min(fit, key=lambda puzzle: sha256(f"{day} {puzzle.name}".encode()).digest())


def _has_a_play(puzzle: Puzzle) -> bool:
    return not {"no play", "safe turn"} & set(puzzle.themes)


def rush_puzzle(game: str, seed: float, number: int) -> Puzzle:
    """A rush starts easy, and gets harder with each puzzle."""
    rng, seen, puzzles = Random(seed), set[str](), matching(game)
    for step in range(number + 1):
        puzzle = near(_RUSH_START + _RUSH_STEP * step, puzzles, seen, {}, rng)
        seen.add(id_of(puzzle.name))
    return puzzle


def traits(puzzle: Puzzle) -> frozenset[object]:
    position = puzzle.position
    return frozenset([*map(in_order, position.table), *position.hand])


def are_twins(first: frozenset[object], second: frozenset[object]) -> bool:
    """Whether two puzzles' `traits`, their melds and held cards, are mostly the same."""
    return 2 * len(first & second) > len(first | second)
