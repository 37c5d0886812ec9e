"""Copying the database to one file, and back. A copy takes its place only once it is whole."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp

from analyzer.language import say
from analyzer.model.errors import InputError, printable
from analyzer.storage.claim import claim_folder, give_to_folders_owner
from analyzer.storage.database import FILE, check_pages, connect
from analyzer.storage.errors import StoreError, explained
from analyzer.storage.upgrade import old_files_in, tables_in, upgrade, version_of


def back_up(folder: Path, file: Path) -> None:
    """Safe while a server runs, since it only reads. It replaces no file but an earlier backup."""
    source, name = folder / FILE, printable(str(file))
    if not source.exists() and not old_files_in(folder):
        raise InputError(say("nothing has been saved in {folder}", folder=printable(str(folder))))
    if not file.parent.is_dir():
        raise InputError(say("{file}: there is no such folder", file=name))
    if file.resolve() == source.resolve():
        raise InputError(say("{file} is the database itself; choose another name", file=name))
    if file.exists() and file.stat().st_size and not _is_ours(file):
        raise InputError(say("{file} exists and is not a backup; choose another name", file=name))
    with explained(file), _replacing(file) as draft, closing(connect(draft)) as copy:
        if source.exists():
            _copy(source, copy)
        upgrade(copy, source)  # brings in the files of an earlier release, if no server has yet


def restore(folder: Path, file: Path, *, force: bool = False) -> None:
    """Raises a `RummyError` while a server runs, and without `force` if anything would be lost."""
    target, name = folder / FILE, printable(str(file))
    if not file.is_file():
        raise InputError(say("{file}: there is no such file", file=name))
    if not _is_ours(file):
        raise InputError(say("{file} is not a whole backup of rummy-analyzer", file=name))
    with claim_folder(folder), explained(target):
        if not force and _has_data(folder):
            raise InputError(
                say(
                    "{folder} already has saved data; add --force to replace it",
                    folder=printable(str(folder)),
                )
            )
        with _replacing(target) as draft:
            with closing(connect(draft)) as copy:
                _copy(file, copy)
            give_to_folders_owner(draft)
            _drop_log(target)


@contextmanager
def _reading(file: Path) -> Iterator[sqlite3.Connection]:
    address = f"{file.resolve().as_uri()}?mode=ro"
    with explained(file), closing(connect(address, uri=True)) as connection:
        yield connection


def _copy(source: Path, copy: sqlite3.Connection) -> None:
    with _reading(source) as original:
        original.execute("BEGIN")  # so that the checks and the copy see the same moment
        version_of(original, source)
        check_pages(original, source)
        with explained(Path(copy.execute("PRAGMA database_list").fetchone()[2])):
            original.backup(copy)
    copy.execute("PRAGMA journal_mode = DELETE")  # one file, which opens anywhere


@contextmanager
def _replacing(file: Path) -> Iterator[Path]:
    """A new file that only its owner can read. It replaces this one if all goes well."""
    handle, name = mkstemp(".part", f"{file.name}.", file.parent)
    os.close(handle)
    try:
        yield Path(name)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)


def _is_ours(file: Path) -> bool:
    with suppress(StoreError), _reading(file) as connection:
        return {"about", "rooms", "rule_sets"} <= set(tables_in(connection))
    return False


def _has_data(folder: Path) -> bool:
    """A database that cannot be read may have some."""
    if not (folder / FILE).exists():
        return bool(old_files_in(folder))
    with suppress(StoreError), _reading(folder / FILE) as connection:
        if not (tables := set(tables_in(connection))):
            return bool(old_files_in(folder))
        return any(
            connection.execute(f'SELECT 1 FROM "{t}"').fetchone() for t in tables - {"about"}
        )
    return True


def _drop_log(file: Path) -> None:
    """SQLite would apply the old database's log to the new one."""
    if file.exists():
        with suppress(sqlite3.Error), closing(connect(file)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # in case we get no further
    for ending in ("-wal", "-shm", "-journal"):
        file.with_name(file.name + ending).unlink(missing_ok=True)
