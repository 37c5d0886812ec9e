"""Which puzzles each visitor has solved."""

import sqlite3
from enum import IntEnum
from hashlib import sha256
from pathlib import Path

from analyzer.database import Database, data_folder
from analyzer.model.cards import in_order
from analyzer.model.notation.reading import format_cards, format_table
from analyzer.puzzles.links import format_house
from analyzer.puzzles.puzzle import Puzzle

_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS progress (puzzle TEXT PRIMARY KEY, result INTEGER NOT NULL)",
    """CREATE TABLE IF NOT EXISTS results (
        visitor TEXT, puzzle TEXT, result INTEGER NOT NULL, PRIMARY KEY (visitor, puzzle)
    )""",
    """CREATE TABLE IF NOT EXISTS attempts (
        visitor TEXT, puzzle TEXT, at REAL, won INTEGER, themes TEXT,
        rating REAL, deviation REAL, volatility REAL, PRIMARY KEY (visitor, puzzle)
    );
    CREATE TABLE IF NOT EXISTS puzzle_ratings (
        puzzle TEXT PRIMARY KEY, rating REAL, deviation REAL, volatility REAL
    );
    CREATE TABLE IF NOT EXISTS hints (visitor TEXT, puzzle TEXT, PRIMARY KEY (visitor, puzzle));
    CREATE TABLE IF NOT EXISTS misses (
        visitor TEXT, puzzle TEXT, keys TEXT, step INTEGER, due REAL, PRIMARY KEY (visitor, puzzle)
    );
    CREATE TABLE IF NOT EXISTS dailies (visitor TEXT, day TEXT, PRIMARY KEY (visitor, day));
    CREATE TABLE IF NOT EXISTS rushes (
        visitor TEXT, started REAL, game TEXT, solved INTEGER, failed INTEGER,
        PRIMARY KEY (visitor, started)
    )""",
)


class Result(IntEnum):
    """Saved by number. A better result replaces a worse one."""

    TRIED = 1
    SOLVED_WITH_HELP = 2
    SOLVED = 3


def puzzle_id(puzzle: Puzzle) -> str:
    """By the position alone, so that progress survives a new name or another file."""
    position = puzzle.position
    facts: tuple[str, ...] = (
        position.rules.name,
        format_house(dict(sorted(position.rules.house.items()))),
        format_table(sorted(map(in_order, position.entries))),
        format_cards(position.hand),
        str(position.must_open),
        puzzle.objective,
    )
    pins = [
        format_cards(cards) for cards in (puzzle.play, puzzle.keep, puzzle.rival, *puzzle.leave)
    ]
    facts += tuple(pins) * any(pins)
    return sha256("\n".join(facts).encode()).hexdigest()[:16]


class Progress:
    """One visitor's results. Any method may raise `StoreError`.

    The table `progress` names no visitor, so it counts for those who are at this machine.
    """

    def __init__(
        self, folder: Path | None = None, visitor: str = "", is_local: bool = True
    ) -> None:
        self._database = Database((folder or data_folder()) / "puzzles.sqlite", _SCHEMA, 1.0)
        self._visitor, self._is_local = visitor, is_local

    def results(self) -> dict[str, Result]:
        """By `puzzle_id`."""
        with self._database.transaction() as database:
            rows = database.execute(
                "SELECT puzzle, result FROM results WHERE visitor = ? "
                "UNION ALL SELECT puzzle, result FROM progress WHERE ? ORDER BY result",
                (self._visitor, self._is_local),
            ).fetchall()
        return {puzzle: Result(result) for puzzle, result in rows if result in tuple(Result)}

    def record(self, puzzle: Puzzle, result: Result) -> None:
        with self._database.transaction(write=True) as database:
            self._record(database, puzzle, result)

    def _record(self, database: sqlite3.Connection, puzzle: Puzzle, result: Result) -> None:
        database.execute(
            "INSERT INTO results VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET result = max(result, excluded.result)",
            (self._visitor, puzzle_id(puzzle), int(result)),
        )
