"""One visitor's training: their rating, streak, rushes, and the misses that come back."""

import sqlite3
from collections import Counter
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from analyzer.model.errors import InputError
from analyzer.model.notation.files import load_json
from analyzer.puzzles.progress import Progress, Result, puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.rating import Rating, estimate

RUSH_SECONDS = 180
MOST_MISSES = 200
_MINUTE, _DAY = 60, 86_400
# A miss comes back after each of these, for as long as it is answered right, and then no more.
INTERVALS = (10 * _MINUTE, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY)


class Rush(NamedTuple):
    started: float
    game: str
    solved: int
    failed: int

    def seconds_left(self, now: float) -> float:
        return max(self.started + RUSH_SECONDS - now, 0)


def day_of(now: float) -> date:
    """In UTC. A visitor's own day may be the one before or after."""
    return datetime.fromtimestamp(now, UTC).date()


class Training(Progress):
    """Times are in seconds since 1970. Any method may raise `StoreError`."""

    def _rows(self, query: str, *values: object) -> list[tuple]:  # type: ignore[type-arg]
        write = not query.startswith("SELECT")
        if not write and not any(key is not None for key in self._owner.reads):
            return []
        with self._database.transaction(write=write) as database:
            return database.execute(query, (self._owner.saves_as, *values)).fetchall()

    def note_hint(self, puzzle: Puzzle, now: float, rated: bool) -> float | None:
        """A hint counts as a wrong answer. Gives the change of rating, as `answer` does."""
        self._rows("INSERT OR REPLACE INTO hints VALUES (?, ?, ?)", puzzle_id(puzzle), now)
        return self.answer(puzzle, False, now, rated)

    def was_helped(self, puzzle: Puzzle, since: float) -> bool:
        """A hint that an earlier release saved has no time, and counts until the first answer."""
        query = (
            "SELECT 1 FROM hints WHERE owner = ?1 AND puzzle = ?2 AND coalesce(at > ?3, "
            "NOT EXISTS (SELECT 1 FROM results WHERE owner = ?1 AND puzzle = ?2))"
        )
        return bool(self._rows(query, puzzle_id(puzzle), since))

    def answer(
        self, puzzle: Puzzle, is_right: bool, now: float, rated: bool, helped: bool = False
    ) -> float | None:
        """Record an answer. Gives the change of rating, which only a first try makes."""
        key, won = (self._owner.saves_as, puzzle_id(puzzle)), is_right and not helped
        with self._database.transaction(write=True) as database:
            query = "SELECT 1 FROM results WHERE owner = ? AND puzzle = ?"
            is_first = not database.execute(query, key).fetchone()
            solved = Result.SOLVED_WITH_HELP if helped else Result.SOLVED
            self._record(database, puzzle, solved if is_right else Result.TRIED)
            self._schedule(database, puzzle, won, now)
            return self._rate(database, puzzle, won, now) if rated and is_first else None

    def _rate(self, database: sqlite3.Connection, puzzle: Puzzle, won: bool, now: float) -> float:
        def stored(query: str, key: str) -> Rating | None:
            row = database.execute(
                f"SELECT rating, deviation, volatility FROM {query}", (key,)
            ).fetchone()
            return Rating(*row) if row else None

        id = puzzle_id(puzzle)
        player = (
            stored("attempts WHERE owner = ? ORDER BY rowid DESC", self._owner.saves_as) or Rating()
        )
        rival = stored("puzzle_ratings WHERE puzzle = ?", id) or estimate(puzzle)
        new = player.after([(rival, won)])
        facts = self._owner.saves_as, id, now, won, ",".join(puzzle.themes)
        database.execute(
            "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*facts, *new)
        )
        database.execute(
            "INSERT OR REPLACE INTO puzzle_ratings VALUES (?, ?, ?, ?)",
            (id, *rival.after([(player, not won)])),
        )
        return new.value - player.value

    def ratings(self) -> list[tuple[float, float]]:
        """The visitor's rating after each rated puzzle, with its time."""
        return self._rows("SELECT at, rating FROM attempts WHERE owner = ? ORDER BY rowid")

    def rating(self) -> float:
        return next((rating for _, rating in reversed(self.ratings())), Rating().value)

    def puzzle_ratings(self) -> dict[str, Rating]:
        """Of the puzzles that anyone has tried, by id."""
        with self._database.transaction() as database:
            rows = database.execute("SELECT * FROM puzzle_ratings").fetchall()
        return {id: Rating(*rating) for id, *rating in rows}

    def themes(self) -> list[tuple[str, int, int]]:
        """Each theme that has been missed, with its first tries won and made, the weakest first."""
        won, made = Counter[str](), Counter[str]()
        for themes, is_won in self._rows("SELECT themes, won FROM attempts WHERE owner = ?"):
            made.update(names := list(filter(None, str(themes).split(","))))
            won.update(names * bool(is_won))
        # One try says little, so each theme starts from one in two.
        order = sorted(made, key=lambda theme: (won[theme] + 1) / (made[theme] + 2))
        return [(theme, won[theme], made[theme]) for theme in order if won[theme] < made[theme]]

    def _schedule(
        self, database: sqlite3.Connection, puzzle: Puzzle, won: bool, now: float
    ) -> None:
        key = self._owner.saves_as, puzzle_id(puzzle)
        query = "SELECT step, due FROM misses WHERE owner = ? AND puzzle = ?"
        step, due = database.execute(query, key).fetchone() or (0, None)
        if won and (due is None or due > now):
            return  # getting it right before it is due shows nothing
        step = step + 1 if won else 0
        due = now + INTERVALS[step] if step < len(INTERVALS) else None  # learnt, and kept as that
        self._keep_miss(database, "REPLACE", puzzle, step, due)

    def _keep_miss(
        self,
        database: sqlite3.Connection,
        if_known: str,
        puzzle: Puzzle,
        step: int,
        due: float | None,
    ) -> None:
        values = self._owner.saves_as, puzzle_id(puzzle), puzzle.to_json_line(), step, due
        database.execute(f"INSERT OR {if_known} INTO misses VALUES (?, ?, ?, ?, ?)", values)
        database.execute(
            "DELETE FROM misses WHERE rowid IN (SELECT rowid FROM misses WHERE owner = ? "
            "ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (self._owner.saves_as, MOST_MISSES),
        )

    def add_miss(self, puzzle: Puzzle, now: float) -> None:
        """It is due at once. One that is already there keeps its place in the schedule."""
        with self._database.transaction(write=True) as database:
            self._keep_miss(database, "IGNORE", puzzle, 0, now)

    def misses(self) -> list[tuple[float, Puzzle]]:
        """Those still to be learnt, with the time at which each is due, the soonest first."""
        found = []
        query = "SELECT due, keys FROM misses WHERE owner = ? AND due NOT NULL ORDER BY due"
        for due, keys in self._rows(query):
            with suppress(InputError):
                found.append((due, Puzzle.from_keys(load_json(str(keys)))))
        return found

    def solved_daily(self, day: date) -> None:
        self._rows("INSERT OR IGNORE INTO dailies VALUES (?, ?)", str(day))

    def streak(self, today: date) -> int:
        """Days in a row with the daily puzzle solved. Today does not break it until it is over."""
        days = {day for (day,) in self._rows("SELECT day FROM dailies WHERE owner = ?")}
        last, length = today - timedelta(str(today) not in days), 0
        while str(last - timedelta(length)) in days:
            length += 1
        return length

    def start_rush(self, game: str, now: float) -> None:
        """A second press of Start begins no second rush."""
        if not (rushes := self.rushes()) or not rushes[-1].seconds_left(now):
            self._rows("INSERT OR IGNORE INTO rushes VALUES (?, ?, ?, 0, 0)", now, game)

    def rushes(self) -> list[Rush]:
        query = "SELECT started, game, solved, failed FROM rushes WHERE owner = ? ORDER BY started"
        return [Rush(*row) for row in self._rows(query)]

    def answer_in_rush(self, rush: Rush, is_right: bool, now: float) -> None:
        """It counts only in time, and only once."""
        if rush.seconds_left(now):
            self._rows(
                "UPDATE rushes SET solved = solved + ?4, failed = failed + NOT ?4 "
                "WHERE owner = ?1 AND started = ?2 AND solved + failed = ?3",
                *(rush.started, rush.solved + rush.failed, is_right),
            )
