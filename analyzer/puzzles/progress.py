"""Which puzzles each visitor has solved."""

import sqlite3
from enum import IntEnum
from hashlib import sha256
from pathlib import Path

from analyzer.model.cards import in_order
from analyzer.model.notation.reading import format_cards, format_table
from analyzer.puzzles.links import format_house
from analyzer.puzzles.puzzle import Puzzle
from analyzer.storage.database import Database
from analyzer.storage.owner import AT_THE_MACHINE, Owner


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
    facts += ("draw",) * (puzzle.better == position.table)
    return sha256("\n".join(facts).encode()).hexdigest()[:16]


class Progress:
    """One owner's results. Any method may raise `StoreError`."""

    def __init__(self, folder: Path | None = None, owner: Owner = AT_THE_MACHINE) -> None:
        self._database, self._owner = Database(folder), owner

    def results(self) -> dict[str, Result]:
        """By `puzzle_id`."""
        with self._database.transaction() as database:
            rows = database.execute(
                "SELECT puzzle, result FROM results WHERE owner IN (?, ?) ORDER BY result",
                self._owner.reads,
            ).fetchall()
        return {puzzle: Result(result) for puzzle, result in rows if result in tuple(Result)}

    def record(self, puzzle: Puzzle, result: Result) -> None:
        with self._database.transaction(write=True) as database:
            self._record(database, puzzle, result)

    def _record(self, database: sqlite3.Connection, puzzle: Puzzle, result: Result) -> None:
        database.execute(
            "INSERT INTO results VALUES (?, ?, ?) "
            "ON CONFLICT DO UPDATE SET result = max(result, excluded.result)",
            (self._owner.saves_as, puzzle_id(puzzle), int(result)),
        )
