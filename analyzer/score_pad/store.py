"""The saved evenings. Only its owner can change one, and anyone who has its id can read it."""

import sqlite3
from contextlib import suppress
from pathlib import Path

import msgspec

from analyzer.language import say
from analyzer.model.errors import InputError
from analyzer.score_pad.changes import Change, Delete, Start
from analyzer.score_pad.evening import Evening
from analyzer.storage.database import Database
from analyzer.storage.owner import AT_THE_MACHINE, Owner

MOST_EVENINGS = 1000
GONE = say("there is no such score pad; it may have been deleted")


class Evenings:
    """As one visitor has them. Any method may raise `StoreError`."""

    def __init__(self, owner: Owner = AT_THE_MACHINE, folder: Path | None = None) -> None:
        self._database, self._owner = Database(folder), owner

    def own(self) -> list[Evening]:
        """The latest first."""
        with self._database.transaction() as database:
            return _evenings(database, "owner IN (?, ?)", *self._owner.reads)

    def kept_with(self, id: str) -> list[Evening]:
        """All the evenings of this one's owner, the latest first."""
        with self._database.transaction() as database:
            return _evenings(database, "owner = (SELECT owner FROM evenings WHERE id = ?)", id)

    def change(self, id: str, change: Change, now: float) -> None:
        """Raises `InputError`, and then nothing has changed."""
        with self._database.transaction(write=True) as database:
            row = database.execute("SELECT owner FROM evenings WHERE id = ?", (id,)).fetchone()
            if row and row[0] not in self._owner.reads:
                raise InputError(say("only whoever keeps this score pad can change it"))
            if isinstance(change, Delete):
                database.execute("DELETE FROM evenings WHERE id = ?", (id,))
            elif isinstance(change, Start):
                if not row:
                    self._add(database, change.evening(id, now))
            elif found := _evenings(database, "id = ?", id):
                sheet = _written(change.on(found[0]))
                database.execute("UPDATE evenings SET sheet = ? WHERE id = ?", (sheet, id))
            else:
                raise InputError(GONE)

    def _add(self, database: sqlite3.Connection, evening: Evening) -> None:
        owner = self._owner.saves_as
        query = "SELECT count(*) FROM evenings WHERE owner = ?"
        if database.execute(query, (owner,)).fetchone()[0] >= MOST_EVENINGS:
            raise InputError(
                say("up to {most} evenings can be kept; delete one first", most=MOST_EVENINGS)
            )
        database.execute(
            "INSERT INTO evenings VALUES (?, ?, ?)", (evening.id, owner, _written(evening))
        )


def _written(evening: Evening) -> str:
    return msgspec.json.encode(evening).decode()


def _evenings(database: sqlite3.Connection, where: str, *values: str | None) -> list[Evening]:
    """A row that does not read hides no other, and is left as it is."""
    found = []
    for (sheet,) in database.execute(f"SELECT sheet FROM evenings WHERE {where}", values):
        with suppress(msgspec.DecodeError):
            found.append(msgspec.json.decode(sheet, type=Evening))
    return sorted(found, key=lambda evening: -evening.started)
