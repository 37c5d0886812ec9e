import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from analyzer.database import Database, StoreError, data_folder
from analyzer.game.moves import DRAW
from analyzer.rooms.refusals import RefusedError
from analyzer.rooms.store import Store
from analyzer.rooms.turns import after_move
from analyzer.rooms.updates import Update
from tests.game.tables import stacked_game
from tests.rooms.sitters import Table

GAME = stacked_game("2c 9d", "Ks Kd", table="4-6h")


def run(folder, script):
    with closing(sqlite3.connect(folder / "games.sqlite")) as database:
        database.executescript(script)


SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("version", [1, 0], ids=["as saved", "from a dump"])
def test_a_game_of_version_1_opens_with_its_half_made_turn(tmp_path, version):
    run(tmp_path, (SAMPLES / "games-1.sql").read_text("utf-8") + f"PRAGMA user_version = {version}")
    store = Store(tmp_path)
    before = store.listings()
    assert store.listings("a stranger", with_ownerless=False) == []
    converted, room = store.load("sample"), store.load("sample")
    assert converted == room and store.listings() == before
    assert room.places[0].draft.table == (("4h", "5h", "6h", "7h"),)
    assert (room.places[0].order, room.seat_of(["anyone"])) == ((5, 4, 3), 0)
    table = Table(room=room)
    table.ask("end")
    assert table.table(None) == "4h 5h 6h 7h"


def test_a_room_of_version_2_from_a_dump(tmp_path):
    run(tmp_path, (SAMPLES / "games-2.sql").read_text("utf-8"))
    table = Table(room=Store(tmp_path).load("K7QF2M"))
    assert (table.table(0), table.view(1)["hand"]) == ("3h 4h 5h 6h 7h", ["Kd", "3h", "Ks"])
    assert (table.room.seat_of(["1"]), table.room.seat_of(["anyone"])) == (1, None)


def test_each_visitor_lists_their_own_games_latest_first(tmp_path):
    store = Store(tmp_path / "new" / "folder")
    first, second, _ = store.add(GAME, "a"), store.add(GAME, "a"), store.add(GAME, "b")
    store.save([Update(first, replace(first, version=2))])
    assert [listing.id for listing in store.listings("a")] == [first.id, second.id]
    assert store.listings("a")[0].title == "Manipulation · You and Computer · 97 in the stock"
    store.delete(first.id)
    with pytest.raises(RefusedError, match="no saved game"):
        store.load(first.id)
    assert store.load(second.id) == second


def test_a_stale_copy_cannot_overwrite(tmp_path):
    store = Store(tmp_path)
    room = store.add(GAME)
    drawn = replace(after_move(room, DRAW), version=2)
    assert store.save([Update(room, drawn), Update(room, replace(room, version=2))]) == [
        True,
        False,
    ]
    assert store.load(room.id) == drawn


def test_a_damaged_game_harms_no_other(tmp_path):
    run(tmp_path, (SAMPLES / "games-1.sql").read_text("utf-8"))
    store, junk = Store(tmp_path), "CAST(x'41ff' AS TEXT)"
    bad_deal, bad_place, bad_title, good = (store.add(GAME) for _ in range(4))
    run(tmp_path, f"UPDATE games SET title = {junk}, record = {junk}")
    run(tmp_path, f"UPDATE deals SET deal = {junk} WHERE room = '{bad_deal.id}'")
    run(tmp_path, f"UPDATE places SET place = '[1]' WHERE room = '{bad_place.id}' AND seat = 0")
    run(tmp_path, f"UPDATE rooms SET title = {junk} WHERE id = '{bad_title.id}'")
    for id in (bad_deal.id, "sample"):
        with pytest.raises(RefusedError, match="is damaged"):
            store.load(id)
    assert all(store.load(room.id) == room for room in (bad_place, bad_title, good))
    assert len(store.listings()) == 5


def test_a_full_disk(tmp_path):
    database = Database(tmp_path / "db", ("CREATE TABLE t (a)",))
    with pytest.raises(StoreError, match="is full"), database.transaction() as connection:
        connection.execute("PRAGMA max_page_count = 2")
        connection.execute("INSERT INTO t VALUES (zeroblob(100000))")


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / "games.sqlite").write_text("a shopping list\n" * 20)
    with pytest.raises(StoreError, match="is damaged"):
        Store(tmp_path).add(GAME)
    assert (tmp_path / "games.sqlite").read_text() == "a shopping list\n" * 20


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match=r"cannot save in .*RUMMY_ANALYZER_HOME"):
        Store(tmp_path / "file" / "games").add(GAME)


def test_a_database_is_upgraded_but_never_downgraded(tmp_path):
    old = Database(tmp_path / "db", ("CREATE TABLE t (a)",))
    new = replace(old, schema=(*old.schema, "ALTER TABLE t ADD b DEFAULT 2"))
    with old.transaction() as database:
        database.execute("INSERT INTO t VALUES (1)")
    with pytest.raises(KeyError), new.transaction() as database:
        database.execute("DELETE FROM t")
        raise KeyError
    with new.transaction() as database:
        assert database.execute("SELECT * FROM t").fetchall() == [(1, 2)]
    with pytest.raises(StoreError, match="newer version"), old.transaction():
        pass


def test_the_folder_can_be_chosen(tmp_path, monkeypatch):
    monkeypatch.setenv("RUMMY_ANALYZER_HOME", str(tmp_path))
    assert data_folder() == tmp_path
