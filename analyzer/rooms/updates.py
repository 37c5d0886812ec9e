"""From a change to a room to the rows that save it."""

import json
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analyzer.game.game import Game
from analyzer.game.records import write_deal, write_move
from analyzer.rooms import views
from analyzer.rooms.listings import progress_of, title_of
from analyzer.rooms.place import write_place
from analyzer.rooms.room import Room

SETTINGS = ("host", "hints", "seed", "secret", "one_device", "holder", "ownerless", "rematch")
REMEMBERED = 1000  # versions for which the id of a command that made no move is kept
_ROWS_A_STATEMENT = 500

Row = tuple[object, ...]


class Update(NamedTuple):
    """A step from one value of a room to the next, saved whole or not at all."""

    before: Room | None  # None for a new room
    after: Room
    command: str | None = None  # its id
    opened: Room | None = None  # a new room that comes with it

    @property
    def expires(self) -> int | None:
        """The version after which the command's id is forgotten. A move's never is."""
        moved = self.before is None or self.after.game is not self.before.game
        return None if moved else self.after.version + REMEMBERED


def write(database: sqlite3.Connection, updates: Sequence[Update]) -> list[bool]:
    """Whether each was written: not if its room is no longer as `before`, or a new id is taken.

    It takes one statement a table, since each must wait its turn at the interpreter's lock.
    """
    ids = [room.id for update in updates for room in (update.after, update.opened) if room]
    (found,) = database.execute(
        "SELECT json_group_object(id, version) FROM rooms "
        "WHERE id IN (SELECT value FROM json_each(?))",
        (json.dumps(ids),),
    ).fetchone()
    versions, tables, written = json.loads(found), defaultdict(list), []
    for update in updates:
        before, room, _, opened = update
        current = versions.get(room.id) == (before.version if before else None)
        written.append(current and not (opened and opened.id in versions))
        if not written[-1]:
            continue
        _clear(database, update)
        for part in (update, Update(None, opened)) if opened else (update,):
            versions[part.after.id] = part.after.version
            for table, row in _rows(part):
                tables[table].append(row)
    for table, rows in tables.items():
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[start : start + _ROWS_A_STATEMENT]
            blanks = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
            values = [value for row in some for value in row]
            database.execute(f"REPLACE INTO {table} VALUES {blanks}", values)
    return written


def _has_new_keys(before: Room | None, room: Room) -> bool:
    return before is None or room.keys is not before.keys or room.links is not before.links


def _clear(database: sqlite3.Connection, update: Update) -> None:
    room = update.after
    if _has_new_keys(update.before, room):
        database.execute("DELETE FROM keys WHERE room = ?", (room.id,))
    if room.version % REMEMBERED == 0:
        forget = "DELETE FROM commands WHERE room = ? AND expires < ?"
        database.execute(forget, (room.id, room.version))


def _rows(update: Update) -> Iterator[tuple[str, Row]]:
    before, room, command, _ = update
    setup: dict[str, object] = {
        "rules": room.rules.name,
        "house": room.rules.house,
        "chairs": room.chairs,
    }
    setup |= {key: getattr(room, key) for key in SETTINGS} | {"progress": progress_of(room)}
    exportable = views.exportable(room) is not None
    listed = (
        str.__str__(title_of(room)),
        room.status,
        not room.one_device,
        exportable,
        room.ownerless,
    )
    yield "rooms", (room.id, room.version, json.dumps(setup), room.clock.used, *listed, time.time())
    if _has_new_keys(before, room):
        for is_link, seats in enumerate((room.keys, room.links)):
            yield from (("keys", (room.id, key, seat, is_link)) for key, seat in seats.items())
    if room.game and (before is None or room.game is not before.game):
        yield from _new_moves(room.id, before.game if before else None, room.game)
    for seat, place in room.places.items():
        if before is None or place is not before.places.get(seat):
            yield "places", (room.id, seat, write_place(place))
    if command:
        yield "commands", (room.id, command, update.expires)


def _new_moves(id: str, before: Game | None, game: Game) -> Iterator[tuple[str, Row]]:
    saved = [len(round.moves) for round in before.rounds] if before else []
    for at, round in enumerate(game.rounds):
        if at >= len(saved):
            yield "deals", (id, at, json.dumps(write_deal(round.deal)))
        first = saved[at] if at < len(saved) else 0
        for number, move in enumerate(round.moves[first:], first):
            yield "moves", (id, at, number, write_move(move))
