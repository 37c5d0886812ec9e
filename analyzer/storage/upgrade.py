"""Bringing a database up to date, and filling a new one from the files of earlier releases."""

import sqlite3
from pathlib import Path

from analyzer.storage import schema
from analyzer.storage.errors import explained, too_new
from analyzer.storage.owner import MACHINE


def _as_they_are(*tables: str, order: str = "") -> dict[str, str]:
    return {
        table: f"INSERT INTO main.{table} SELECT * FROM {{old}}.{table}{order}" for table in tables
    }


# For each file, how to copy each table that any of its versions had.
OLD_FILES = {
    "games.sqlite": _as_they_are("rooms", "keys", "deals", "moves", "places", "commands")
    | {
        "games": "INSERT INTO main.games "
        "SELECT id, record, desk, title, finished, updated FROM {old}.games"
    },
    # The order of the rows says which rating is the latest.
    "puzzles.sqlite": _as_they_are(
        *("results", "attempts", "puzzle_ratings", "hints", "misses", "dailies", "rushes"),
        order=" ORDER BY rowid",
    )
    | {
        "progress": f"INSERT INTO main.results SELECT '{MACHINE}', puzzle, result "
        "FROM {old}.progress WHERE true "
        "ON CONFLICT (owner, puzzle) DO UPDATE SET result = max(result, excluded.result)"
    },
    "rules.sqlite": _as_they_are("rule_sets"),
}


def old_files_in(folder: Path) -> list[Path]:
    return [folder / name for name in OLD_FILES if (folder / name).is_file()]


def tables_in(connection: sqlite3.Connection, database: str = "main") -> list[str]:
    query = f"SELECT name FROM {database}.sqlite_master WHERE type = 'table'"
    return [name for (name,) in connection.execute(query)]


def version_of(connection: sqlite3.Connection, file: Path) -> int:
    """0 for an empty database. Raises `StoreError` for one of a later release."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if not version and tables_in(connection):
        version = connection.execute("SELECT max(version) FROM about").fetchone()[0] or 0
    if version > len(schema.VERSIONS):
        raise too_new(file)
    return version


def is_current(connection: sqlite3.Connection, file: Path) -> bool:
    return version_of(connection, file) == len(schema.VERSIONS)


def upgrade(connection: sqlite3.Connection, file: Path) -> None:
    """All in one transaction, so after an interruption it simply starts again."""
    connection.execute("BEGIN IMMEDIATE")
    # Asked under the lock, since another process may have got there first.
    version = version_of(connection, file)
    old_files = [] if version else old_files_in(file.parent)
    for number, statements in enumerate(schema.VERSIONS[version:], version + 1):
        for statement in statements.split(";"):
            connection.execute(statement)
        for old in old_files if number == 1 else ():
            _copy_in(connection, old)
    connection.execute("UPDATE about SET version = ?", (len(schema.VERSIONS),))
    connection.execute(f"PRAGMA user_version = {len(schema.VERSIONS)}")
    connection.execute("COMMIT")
    for old in old_files:
        connection.execute(f"DETACH old_{old.stem}")


def _copy_in(connection: sqlite3.Connection, old: Path) -> None:
    name = f"old_{old.stem}"
    with explained(old):
        connection.execute(f"ATTACH ? AS {name}", (str(old.absolute()),))
        present = tables_in(connection, name)
        for table, statement in OLD_FILES[old.name].items():
            if table in present:
                connection.execute(statement.format(old=name))
