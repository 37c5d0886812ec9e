"""Rooms in SQLite. Deals and moves are appended as rows; a turn in progress is saved apart."""

import json
import sqlite3
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from analyzer.database import Database, data_folder
from analyzer.game.draft import Draft
from analyzer.game.game import Game
from analyzer.game.records import FORMAT, KIND, game_of, read_record, write_deal, write_move
from analyzer.model.errors import InputError, printable, quote
from analyzer.model.rules import Rules
from analyzer.rooms import views
from analyzer.rooms.place import Place, read_place, write_place
from analyzer.rooms.protocol import Listing
from analyzer.rooms.refusals import Reason, RefusedError
from analyzer.rooms.room import Chair, Clock, Room, seen_by
from analyzer.rooms.seating import room_for

_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS games (
        id TEXT PRIMARY KEY,
        revision INTEGER NOT NULL,
        record TEXT NOT NULL,
        desk TEXT NOT NULL,
        client TEXT NOT NULL,
        seq INTEGER NOT NULL,
        title TEXT NOT NULL,
        finished INTEGER NOT NULL,
        updated REAL NOT NULL
    )""",
    """CREATE TABLE IF NOT EXISTS rooms (
        id TEXT PRIMARY KEY,
        version INTEGER NOT NULL,
        setup TEXT NOT NULL,
        seconds_used REAL NOT NULL,
        title TEXT NOT NULL,
        status TEXT NOT NULL,
        shared INTEGER NOT NULL,
        exportable INTEGER NOT NULL,
        ownerless INTEGER NOT NULL,
        updated REAL NOT NULL
    );
    CREATE TABLE IF NOT EXISTS keys (
        room TEXT, hash TEXT, seat INTEGER NOT NULL, is_link INTEGER NOT NULL,
        PRIMARY KEY (room, hash)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS keys_by_hash ON keys (hash);
    CREATE TABLE IF NOT EXISTS deals (
        room TEXT, round INTEGER, deal TEXT NOT NULL, PRIMARY KEY (room, round)
    );
    CREATE TABLE IF NOT EXISTS moves (
        room TEXT, round INTEGER, number INTEGER, move TEXT NOT NULL,
        PRIMARY KEY (room, round, number)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS places (
        room TEXT, seat INTEGER, place TEXT NOT NULL, PRIMARY KEY (room, seat)
    );
    CREATE TABLE IF NOT EXISTS commands (
        room TEXT, id TEXT, expires INTEGER, PRIMARY KEY (room, id)
    ) WITHOUT ROWID""",
)
_PARTS = ("keys", "deals", "moves", "places", "commands")
_SETTINGS = ("host", "hints", "seed", "secret", "one_device", "holder", "ownerless", "rematch")
REMEMBERED = 1000  # versions for which the id of a command that made no move is kept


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


class Store:
    """The rooms of a folder, by default the user's. Any method may raise `StoreError`."""

    def __init__(
        self, folder: Path | None = None, patience: float = 3.0, stays_open: bool = False
    ) -> None:
        path = (folder or data_folder()) / "games.sqlite"
        self._database = Database(path, _SCHEMA, patience, stays_open)

    def close(self) -> None:
        self._database.close()

    def add(self, game: Game, owner: str | None = None) -> Room:
        """Save a game that comes from a record."""
        while True:
            if self.save([Update(None, room := room_for(game, owner))])[0]:
                return room

    def save(self, updates: Sequence[Update]) -> list[bool]:
        """In one transaction. False for a room that is no longer as `before`, or an id in use."""
        with self._database.transaction(write=True) as database:
            return [_apply(database, update) for update in updates]

    def load(self, id: str) -> Room:
        """Raises `RefusedError` if there is no such room, or if it is damaged."""
        id = printable(id[:100])
        with self._database.transaction() as database:
            row = database.execute(
                "SELECT version, setup, seconds_used FROM rooms WHERE id = ?", (id,)
            ).fetchone()
            parts = {part: _rows(database, part, id) for part in _PARTS[:-1]} if row else {}
            old = database.execute("SELECT record, desk FROM games WHERE id = ?", (id,)).fetchone()
        if not row and not old:
            raise RefusedError(Reason.NO_SUCH_ROOM, f"there is no saved game or room {quote(id)}")
        try:
            room = _read_room(id, row, parts) if row else _read_version_1(id, *old)
        except (ValueError, TypeError, KeyError, IndexError) as error:
            why = f": {error}" if isinstance(error, InputError) else ""
            raise RefusedError(Reason.DAMAGED, f"saved game {quote(id)} is damaged{why}") from None
        if not row:
            self._move_over(room)
        return room

    def _move_over(self, room: Room) -> None:
        """A game of version 1 is converted when first opened, so a damaged one stays as it was."""
        with self._database.transaction(write=True) as database:
            if _apply(database, Update(None, room)):
                database.execute(
                    "UPDATE rooms SET updated = "
                    "coalesce((SELECT updated FROM games WHERE id = :id), updated) WHERE id = :id",
                    {"id": room.id},
                )
            database.execute("DELETE FROM games WHERE id = ?", (room.id,))

    def unconverted_record(self, id: str) -> str | None:
        """As version 1 saved it, even if it no longer reads."""
        with self._database.transaction() as database:
            query = "SELECT CAST(record AS TEXT) FROM games WHERE id = ?"
            return next((row[0] for row in database.execute(query, (id,))), None)

    def commands(self, id: str) -> dict[str, int | None]:
        """The ids of the commands that a room has applied, each with its `Update.expires`."""
        with self._database.transaction() as database:
            return dict(_rows(database, "commands", id))

    def listings(self, key: str = "", with_ownerless: bool = True) -> list[Listing]:
        """The rooms in which this key has a seat, the latest first."""
        with self._database.transaction() as database:
            rows = database.execute(
                "SELECT CAST(id AS TEXT), CAST(title AS TEXT), status, shared, exportable, "
                "CAST(updated AS REAL) AS time FROM rooms WHERE id IN ("
                "SELECT room FROM keys WHERE hash = :key AND NOT is_link "
                "UNION SELECT id FROM rooms WHERE :ownerless AND ownerless) "
                "UNION ALL SELECT CAST(id AS TEXT), CAST(title AS TEXT), "
                "iif(finished, 'over', 'playing'), 0, 1, CAST(updated AS REAL) FROM games "
                "WHERE :ownerless ORDER BY time DESC",
                {"key": key, "ownerless": with_ownerless},
            ).fetchall()
        return [Listing(row[0], row[1], row[2], bool(row[3]), bool(row[4]), row[5]) for row in rows]

    def delete(self, id: str) -> None:
        with self._database.transaction(write=True) as database:
            for table in ("games", "rooms"):
                database.execute(f"DELETE FROM {table} WHERE id = ?", (id,))
            for part in _PARTS:
                database.execute(f"DELETE FROM {part} WHERE room = ?", (id,))


def _rows(database: sqlite3.Connection, part: str, id: str) -> list[Any]:
    rows = database.execute(f"SELECT * FROM {part} WHERE room = ? ORDER BY 2, 3", (id,))
    return [row[1:] for row in rows]


def _apply(database: sqlite3.Connection, update: Update) -> bool:
    before, room, command, opened = update
    if opened and database.execute("SELECT 1 FROM rooms WHERE id = ?", (opened.id,)).fetchone():
        return False
    if not _write_room(database, before, room):
        return False
    if before is None or room.keys is not before.keys or room.links is not before.links:
        database.execute("DELETE FROM keys WHERE room = ?", (room.id,))
        for is_link, seats in enumerate((room.keys, room.links)):
            rows = [(room.id, key, seat, is_link) for key, seat in seats.items()]
            database.executemany("INSERT INTO keys VALUES (?, ?, ?, ?)", rows)
    if room.game and (before is None or room.game is not before.game):
        _append_moves(database, room.id, before.game if before else None, room.game)
    for seat, place in room.places.items():
        if before is None or place is not before.places.get(seat):
            row = (room.id, seat, write_place(place))
            database.execute("REPLACE INTO places VALUES (?, ?, ?)", row)
    if command:
        database.execute(
            "REPLACE INTO commands VALUES (?, ?, ?)", (room.id, command, update.expires)
        )
    if room.version % REMEMBERED == 0:
        forget = "DELETE FROM commands WHERE room = ? AND expires < ?"
        database.execute(forget, (room.id, room.version))
    return opened is None or _apply(database, Update(None, opened))


def _write_room(database: sqlite3.Connection, before: Room | None, room: Room) -> bool:
    setup = {"rules": room.rules.name, "house": room.rules.house, "chairs": room.chairs}
    row = {
        "id": room.id,
        "version": room.version,
        "setup": json.dumps(setup | {key: getattr(room, key) for key in _SETTINGS}),
        "seconds_used": room.clock.used,
        "title": views.title(room),
        "status": room.status,
        "shared": not room.one_device,
        "exportable": views.exportable(room) is not None,
        "ownerless": room.ownerless,
        "updated": time.time(),
    }
    if before is None:
        values = ", ".join(f":{column}" for column in row)
        done = database.execute(f"INSERT OR IGNORE INTO rooms VALUES ({values})", row)
    else:
        changes = ", ".join(f"{column} = :{column}" for column in row if column != "id")
        done = database.execute(
            f"UPDATE rooms SET {changes} WHERE id = :id AND version = :before",
            row | {"before": before.version},
        )
    return bool(done.rowcount)


def _append_moves(database: sqlite3.Connection, id: str, before: Game | None, game: Game) -> None:
    saved = [len(round.moves) for round in before.rounds] if before else []
    for at, round in enumerate(game.rounds):
        if at >= len(saved):
            deal = json.dumps(write_deal(round.deal))
            database.execute("INSERT INTO deals VALUES (?, ?, ?)", (id, at, deal))
        first = saved[at] if at < len(saved) else 0
        rows = [(id, at, n, write_move(move)) for n, move in enumerate(round.moves[first:], first)]
        database.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)


def _read_room(id: str, row: tuple[int, str, float], parts: Mapping[str, list[Any]]) -> Room:
    setup = json.loads(row[1])
    room = Room(
        id=id,
        version=int(row[0]),
        rules=Rules.preset(setup["rules"], setup["house"]),
        chairs=tuple(Chair(*chair) for chair in setup["chairs"]),
        keys={key: seat for key, seat, is_link in parts["keys"] if not is_link},
        links={key: seat for key, seat, is_link in parts["keys"] if is_link},
        **{key: setup[key] for key in _SETTINGS},
    )
    if not parts["deals"]:
        return room
    rounds = [json.loads(deal) | {"moves": []} for _, deal in parts["deals"]]
    for at, _, move in parts["moves"]:
        rounds[at]["moves"].append(move)
    record = {"kind": KIND, "format": FORMAT, "rounds": rounds}
    record["seats"] = [{"name": chair.name, "player": chair.player} for chair in room.chairs]
    game = game_of(record | {key: setup[key] for key in ("rules", "house", "seed")}, trusted=True)
    resumed = _with_places(room.at(game), game, parts["places"])
    return replace(resumed, clock=Clock(float(row[2])), holder=room.holder)


def _read_version_1(id: str, record: str, desk: str) -> Room:
    game = read_record(record, trusted=True)
    room = replace(room_for(game, None), id=id)
    room = _with_places(room, game, [(room.host, desk)])
    try:
        return replace(room, clock=Clock(float(json.loads(desk)["seconds_used"])))
    except (ValueError, TypeError, KeyError):
        return room


def _with_places(room: Room, game: Game, rows: Iterable[tuple[int, str]]) -> Room:
    """A place that is missing or damaged starts afresh, at the table as the others have it."""
    state = game.state
    read = {s: read_place(text, seen_by(state, s)) for s, text in rows if s in room.places}
    tables = {s: place.draft.position.entries for s, place in read.items() if place}
    table = next(iter(tables.values()), state.table)
    places = {}
    for seat, fresh in room.places.items():
        draft = Draft.start(replace(seen_by(state, seat), table=table))
        saved = read[seat] if tables.get(seat) == table else None
        places[seat] = saved or Place(draft=draft, picked=fresh.picked)
    return replace(room, places=places)
