"""One server for each data folder."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from analyzer.language import say
from analyzer.model.errors import RummyError, printable
from analyzer.storage.errors import HOME_VARIABLE

_LOCK, _ADDRESS = "server.lock", "server.url"


class FolderInUseError(RummyError):
    """Another server has the data folder."""


@contextmanager
def claim_folder(folder: Path, address: str = "") -> Iterator[None]:
    """Keeps other servers out, and tells them this one's address.

    The lock is SQLite's, which works on every system and ends with its process. A folder that
    cannot be written needs none, and saving says what is wrong with it.
    """
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(folder / _LOCK, 1.0, check_same_thread=False)
            held.enter_context(closing(lock))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            (folder / _ADDRESS).write_text(address, "utf-8")
            give_to_folders_owner(folder / _LOCK, folder / _ADDRESS)
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise _in_use(folder) from None
        yield


def _in_use(folder: Path) -> FolderInUseError:
    address = ""
    with suppress(OSError):
        address = (folder / _ADDRESS).read_text("utf-8", "replace")[:200]
    if not address:
        text = say("another rummy-analyzer is using {folder}", folder=printable(str(folder)))
        return FolderInUseError(text)
    return FolderInUseError(
        say(
            "Rummy Analyzer is already running at {address}, with the games in {folder}; "
            "stop it first, or set {variable} to another folder",
            address=printable(address),
            folder=printable(str(folder)),
            variable=HOME_VARIABLE,
        )
    )


def give_to_folders_owner(*files: Path) -> None:
    """So that a service can write to what `sudo` has made in its folder."""
    if sys.platform != "win32" and os.geteuid() == 0:
        for file in files:
            folder = file.parent.stat()
            os.chown(file, folder.st_uid, folder.st_gid, follow_symlinks=False)
