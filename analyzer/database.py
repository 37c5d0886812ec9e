"""SQLite files in the user's data folder, with errors that a player can act on."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from platformdirs import user_data_path

from analyzer.model.errors import RummyError, printable

HOME_VARIABLE = "RUMMY_ANALYZER_HOME"


class StoreError(RummyError):
    """Saved data could not be read or written. What was saved before is unharmed."""


def data_folder() -> Path:
    if home := os.environ.get(HOME_VARIABLE):
        return Path(home).expanduser()
    return user_data_path("rummy-analyzer", appauthor=False)


@dataclass(frozen=True)
class Database:
    """A database file, made on first use.

    `schema` holds the statements of each version, so the file's `user_version` is the number of
    versions that it has run. To change a released schema, append one. An SQL dump loses that
    number, so every statement must be harmless to run again.
    """

    path: Path
    schema: tuple[str, ...]
    patience: float = 3.0  # seconds to wait for another writer
    stays_open: bool = False  # for a server: it keeps its connections, and a write-ahead log
    _idle: list[sqlite3.Connection] = field(default_factory=list, init=False, compare=False)

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """A connection whose changes are all saved or all dropped. Raises `StoreError`."""
        try:
            with ExitStack() as closer:
                connection = self._connect(closer)
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
                connection.execute("COMMIT")
                if self.stays_open:
                    closer.pop_all()
                    self._idle.append(connection)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(self._explain(error)) from None

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _connect(self, closer: ExitStack) -> sqlite3.Connection:
        with suppress(IndexError):
            return closer.enter_context(closing(self._idle.pop()))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.path, timeout=self.patience, isolation_level=None, check_same_thread=False
        )
        closer.enter_context(closing(connection))
        # One bad byte must cost no more than its own row.
        connection.text_factory = partial(bytes.decode, errors="replace")
        self._upgrade(connection)
        if self.stays_open:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
        return connection

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        if self._version(connection) < len(self.schema):
            connection.execute("BEGIN IMMEDIATE")
            # Asked again under the lock, since another process may have got there first.
            for statements in self.schema[self._version(connection) :]:
                for statement in statements.split(";"):
                    connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {len(self.schema)}")
            connection.execute("COMMIT")

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self.schema):
            raise StoreError(
                f"{printable(str(self.path))} was written by a newer version of rummy-analyzer; "
                "upgrade to use it"
            )
        return version

    def _explain(self, error: OSError | sqlite3.Error) -> str:
        path, folder = printable(str(self.path)), printable(str(self.path.parent))
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without the extended part
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return f"{path} is locked by another program; close that program and try again"
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return f"{path} is damaged ({error}); move it away to start a new one"
        if code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
            return f"the disk that holds {folder} is full; free some space and try again"
        reason = error.strerror if isinstance(error, OSError) else error
        return (
            f"cannot save in {folder} ({reason}); "
            f"make that folder writable, or set {HOME_VARIABLE} to one that is"
        )
