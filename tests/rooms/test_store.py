import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from analyzer.game.moves import DRAW
from analyzer.rooms.refusals import RefusedError
from analyzer.rooms.store import Store
from analyzer.rooms.turns import after_move
from analyzer.rooms.updates import Update
from analyzer.storage.owner import Owner
from tests.game.tables import stacked_game
from tests.rooms.sitters import Table

GAME = stacked_game("2c 9d", "Ks Kd", table="4-6h")


def run(folder, script, file="games.sqlite"):
    with closing(sqlite3.connect(folder / file)) as database:
        database.executescript(script)


SAMPLES = Path(__file__).parent / "samples"


@pytest.mark.parametrize("version", [1, 0], ids=["as saved", "from a dump"])
def test_a_game_of_version_1_opens_with_its_half_made_turn(tmp_path, version):
    run(tmp_path, (SAMPLES / "games-1.sql").read_text("utf-8") + f"PRAGMA user_version = {version}")
    store = Store(tmp_path)
    before = store.listings()
    assert store.listings(Owner("a stranger", False)) == []
    converted, room = store.load("sample"), store.load("sample")
    assert converted == room
    assert [(g.title, g.updated) for g in store.listings()] == [
        (before[0].title.replace("stock", "pool"), before[0].updated)
    ]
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
    assert [listing.id for listing in store.listings(Owner("a"))] == [first.id, second.id]
    assert store.listings(Owner("a"))[0].title == "Manipulation · You and Computer · 97 in the pool"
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
    run(tmp_path, f"UPDATE games SET title = {junk}, record = {junk}", "rummy.sqlite")
    run(tmp_path, f"UPDATE deals SET deal = {junk} WHERE room = '{bad_deal.id}'", "rummy.sqlite")
    run(
        tmp_path,
        f"UPDATE places SET place = '[1]' WHERE room = '{bad_place.id}' AND seat = 0",
        "rummy.sqlite",
    )
    run(tmp_path, f"UPDATE rooms SET title = {junk} WHERE id = '{bad_title.id}'", "rummy.sqlite")
    for id in (bad_deal.id, "sample"):
        with pytest.raises(RefusedError, match="is damaged"):
            store.load(id)
    assert all(store.load(room.id) == room for room in (bad_place, bad_title, good))
    assert len(store.listings()) == 5
