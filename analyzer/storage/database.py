"""The SQLite file in the user's data folder."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import RLock

from platformdirs import user_data_path

from analyzer.storage.errors import HOME_VARIABLE, StoreError, damaged, explained, locked
from analyzer.storage.upgrade import is_current, upgrade

FILE = "rummy.sqlite"

# Before 3.51.3, SQLite can corrupt a file if one connection writes in the instant that another
# checkpoints (sqlite.org/wal.html#walresetbug). A checkpoint is part of a commit, so this lock
# keeps the threads apart, and `claim_folder` keeps the processes apart.
_writing = RLock()

log = logging.getLogger(__name__)


def data_folder() -> Path:
    if home := os.environ.get(HOME_VARIABLE):
        return Path(home).expanduser()
    return user_data_path("rummy-analyzer", appauthor=False)


def connect(file: Path | str, patience: float = 3.0, *, uri: bool = False) -> sqlite3.Connection:
    """With no transaction but those that the caller begins."""
    connection = sqlite3.connect(
        file, timeout=patience, isolation_level=None, check_same_thread=False, uri=uri
    )
    # One bad byte must cost no more than its own row.
    connection.text_factory = partial(bytes.decode, errors="replace")
    # On macOS a plain fsync leaves the data in the drive's cache. This covers checkpoints too.
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def check_pages(connection: sqlite3.Connection, file: Path) -> None:
    """Reads the whole file. Raises `StoreError` if it is damaged."""
    if (found := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise damaged(file, found)


class Database:
    """The database of a folder, by default the user's. It is made on first use.

    `patience` is the seconds to wait for another writer. With `stays_open`, which is for a server,
    it keeps its connections until `close`.
    """

    def __init__(
        self, folder: Path | None = None, patience: float = 3.0, stays_open: bool = False
    ) -> None:
        self.file = (folder or data_folder()) / FILE
        self._patience, self._stays_open = patience, stays_open
        self._idle: list[sqlite3.Connection] = []
        self._last_fault = ""

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """A connection whose changes are all saved or all dropped. Raises `StoreError`."""
        with self._logging_faults(), explained(self.file), ExitStack() as closer:
            if write:
                closer.enter_context(self._turn_to_write())
            with ExitStack() as unless_kept:
                connection = self._connect(unless_kept)
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
                connection.execute("COMMIT")
                if self._stays_open:
                    unless_kept.pop_all()
                    self._idle.append(connection)
        if write:
            self._last_fault = ""

    def check(self, *, every_page: bool) -> None:
        """Raises `StoreError` unless a change can be saved. A new connection has nothing cached."""
        anew = Database(self.file.parent, self._patience)
        anew._last_fault = self._last_fault
        try:
            if every_page:
                with anew.transaction() as connection:
                    check_pages(connection, self.file)
            with anew.transaction(write=True) as connection:
                connection.execute("UPDATE about SET checked = ?", (time.time(),))
        finally:
            self._last_fault = anew._last_fault

    def close(self) -> None:
        with _writing:  # the last connection to close makes a checkpoint
            while self._idle:
                self._idle.pop().close()

    @contextmanager
    def _logging_faults(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            if error.details != self._last_fault:
                log.error("%s", error.details)
            self._last_fault = error.details
            raise

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        if not _writing.acquire(timeout=self._patience):
            raise locked(self.file)
        try:
            yield
        finally:
            _writing.release()

    def _connect(self, closer: ExitStack) -> sqlite3.Connection:
        with suppress(IndexError):
            return closer.enter_context(closing(self._idle.pop()))
        self.file.parent.mkdir(parents=True, exist_ok=True)
        connection = closer.enter_context(closing(connect(self.file, self._patience)))
        connection.execute("PRAGMA synchronous = FULL")
        is_logged = connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
        if not (is_current(connection, self.file) and is_logged):
            with self._turn_to_write():
                connection.execute("PRAGMA journal_mode = WAL")
                upgrade(connection, self.file)
        return connection
