"""Rooms in SQLite. Deals and moves are appended as rows; a turn in progress is saved apart."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from analyzer.game.draft import Draft
from analyzer.game.game import Game, game_of, read_record
from analyzer.game.records import FORMAT, KIND
from analyzer.language import say
from analyzer.model.errors import InputError, printable, quote
from analyzer.model.rules import Rules
from analyzer.rooms.listings import listing_of
from analyzer.rooms.place import Place, read_place
from analyzer.rooms.protocol import Listing
from analyzer.rooms.refusals import Reason, RefusedError
from analyzer.rooms.room import Chair, Clock, Room, seen_by
from analyzer.rooms.seating import room_for
from analyzer.rooms.updates import SETTINGS, Update, write
from analyzer.storage.database import Database
from analyzer.storage.owner import AT_THE_MACHINE, Owner

_PARTS = ("keys", "deals", "moves", "places", "commands")


class Store:
    """The rooms of a folder, by default the user's. Any method may raise `StoreError`."""

    def __init__(
        self, folder: Path | None = None, patience: float = 3.0, stays_open: bool = False
    ) -> None:
        self.database = Database(folder, patience, stays_open)

    def close(self) -> None:
        self.database.close()

    def add(self, game: Game, owner: str | None = None) -> Room:
        """Save a game that comes from a record."""
        while True:
            if self.save([Update(None, room := room_for(game, owner))])[0]:
                return room

    def save(self, updates: Sequence[Update]) -> list[bool]:
        """In one transaction. False for a room that is no longer as `before`, or an id in use."""
        with self.database.transaction(write=True) as database:
            return write(database, updates)

    def load(self, id: str) -> Room:
        """Raises `RefusedError` if there is no such room, or if it is damaged."""
        id = printable(id[:100])
        with self.database.transaction() as database:
            row = database.execute(
                "SELECT version, setup, seconds_used FROM rooms WHERE id = ?", (id,)
            ).fetchone()
            parts = {part: _rows(database, part, id) for part in _PARTS[:-1]} if row else {}
            old = database.execute("SELECT record, desk FROM games WHERE id = ?", (id,)).fetchone()
        if not row and not old:
            raise RefusedError(
                Reason.NO_SUCH_ROOM, say("there is no saved game or room {id}", id=quote(id))
            )
        try:
            room = _read_room(id, row, parts) if row else _read_version_1(id, *old)
        except (ValueError, TypeError, KeyError, IndexError) as error:
            text = say("saved game {id} is damaged", id=quote(id))
            if isinstance(error, InputError):
                text = say("saved game {id} is damaged: {why}", id=quote(id), why=str(error))
            raise RefusedError(Reason.DAMAGED, text) from None
        if not row:
            self._move_over(room)
        return room

    def _move_over(self, room: Room) -> None:
        """A game of version 1 is converted when first opened, so a damaged one stays as it was."""
        with self.database.transaction(write=True) as database:
            if write(database, [Update(None, room)])[0]:
                database.execute(
                    "UPDATE rooms SET updated = "
                    "coalesce((SELECT updated FROM games WHERE id = :id), updated) WHERE id = :id",
                    {"id": room.id},
                )
            database.execute("DELETE FROM games WHERE id = ?", (room.id,))

    def unconverted_record(self, id: str) -> str | None:
        """As version 1 saved it, even if it no longer reads."""
        with self.database.transaction() as database:
            query = "SELECT CAST(record AS TEXT) FROM games WHERE id = ?"
            return next((row[0] for row in database.execute(query, (id,))), None)

    def games(self, ids: Iterable[str]) -> list[Game]:
        """Of the rooms that have started and can be read. Nothing is converted."""
        return [game for game, _ in self.seated_games(ids)]

    def seated_games(
        self, ids: Iterable[str], keys: Sequence[str] = ()
    ) -> list[tuple[Game, int | None]]:
        """`games`, each with the seat that these keys hold in it."""
        rooms = []
        for id in ids:
            with suppress(RefusedError, InputError):
                old = self.unconverted_record(id)
                game = read_record(old, trusted=True) if old else None
                rooms.append(room_for(game, None) if game else self.load(id))
        return [(room.game, room.seat_of(keys)) for room in rooms if room.game]

    def commands(self, id: str) -> dict[str, int | None]:
        """The ids of the commands that a room has applied, each with its `Update.expires`."""
        with self.database.transaction() as database:
            return dict(_rows(database, "commands", id))

    def listings(self, owner: Owner = AT_THE_MACHINE) -> list[Listing]:
        """The rooms in which this owner has a seat, the latest first."""
        with self.database.transaction() as database:
            rows = database.execute(
                "SELECT CAST(id AS TEXT), CAST(title AS TEXT), status, shared, exportable, "
                "CAST(updated AS REAL) AS time, setup FROM rooms WHERE id IN ("
                "SELECT room FROM keys WHERE hash = :key AND NOT is_link "
                "UNION SELECT id FROM rooms WHERE :ownerless AND ownerless) "
                "UNION ALL SELECT CAST(id AS TEXT), CAST(title AS TEXT), "
                "iif(finished, 'over', 'playing'), 0, 1, CAST(updated AS REAL), '' FROM games "
                "WHERE :ownerless ORDER BY time DESC",
                {"key": owner.key, "ownerless": owner.is_local},
            ).fetchall()
        return list(map(listing_of, rows))

    def delete(self, id: str) -> None:
        with self.database.transaction(write=True) as database:
            for table in ("games", "rooms"):
                database.execute(f"DELETE FROM {table} WHERE id = ?", (id,))
            for part in _PARTS:
                database.execute(f"DELETE FROM {part} WHERE room = ?", (id,))


def _rows(database: sqlite3.Connection, part: str, id: str) -> list[Any]:
    rows = database.execute(f"SELECT * FROM {part} WHERE room = ? ORDER BY 2, 3", (id,))
    return [row[1:] for row in rows]


def _read_room(id: str, row: tuple[int, str, float], parts: Mapping[str, list[Any]]) -> Room:
    setup = json.loads(row[1])
    room = Room(
        id=id,
        version=int(row[0]),
        rules=Rules.preset(setup["rules"], setup["house"]),
        chairs=tuple(Chair(*chair) for chair in setup["chairs"]),
        keys={key: seat for key, seat, is_link in parts["keys"] if not is_link},
        links={key: seat for key, seat, is_link in parts["keys"] if is_link},
        **{key: setup[key] for key in SETTINGS},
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
