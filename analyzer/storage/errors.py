"""Why saved data could not be read or written, in words that a player can act on."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from analyzer.language import say
from analyzer.model.errors import RummyError, printable

HOME_VARIABLE = "RUMMY_ANALYZER_HOME"
_AS_GOOD_AS_FULL = 100_000  # free bytes


class StoreError(RummyError):
    """Saved data could not be read or written. What was saved before is unharmed.

    Anyone may read its text. `details` names the file, and is for whoever runs the server.
    """

    def __init__(self, text: str, details: str | None = None) -> None:
        super().__init__(text)
        self.details = details or text


@contextmanager
def explained(file: Path) -> Iterator[None]:
    """Turns a fault of SQLite or of the disk into a `StoreError` about this file."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise _explain(error, file) from None


def locked(file: Path) -> StoreError:
    return StoreError(
        say("the server's database is locked by another program; try again in a moment"),
        say(
            "{file} is locked by another program; close that program and try again",
            file=printable(str(file)),
        ),
    )


def damaged(file: Path, why: object) -> StoreError:
    return StoreError(
        say("the server's database is damaged"),
        say(
            "{file} is damaged ({why}); restore a backup, or move it away to go on without it",
            file=printable(str(file)),
            why=printable(str(why)[:200]),
        ),
    )


def too_new(file: Path) -> StoreError:
    return StoreError(
        say("the server's database was written by a newer version of rummy-analyzer"),
        say(
            "{file} was written by a newer version of rummy-analyzer; upgrade to use it",
            file=printable(str(file)),
        ),
    )


def _explain(error: OSError | sqlite3.Error, file: Path) -> StoreError:
    folder = printable(str(file.parent))
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # without the extended part
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return locked(file)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
        return damaged(file, error)
    no_space = getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
    # With no room for a journal or its index, SQLite reports only that it cannot open or write.
    if code == sqlite3.SQLITE_FULL or no_space or _is_full(file.parent):
        return StoreError(
            say("the server's disk is full"),
            say(
                "the disk that holds {folder} is full; free some space and try again", folder=folder
            ),
        )
    return StoreError(
        say("the server cannot write to its database"),
        say(
            "cannot save in {folder} ({why}); make that folder and its files writable, "
            "or set {variable} to another",
            folder=folder,
            why=error.strerror if isinstance(error, OSError) else str(error),
            variable=HOME_VARIABLE,
        ),
    )


def _is_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _AS_GOOD_AS_FULL
    return False
