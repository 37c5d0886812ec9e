import asyncio
from dataclasses import replace

from analyzer.api.gate import Visitor, refusal_of, refusal_response
from analyzer.api.health import Health
from analyzer.api.service import Caller, Service
from analyzer.api.site import Site
from analyzer.rooms import protocol as p
from analyzer.rooms.store import Store
from analyzer.rooms.updates import Update
from analyzer.storage.database import Database
from analyzer.storage.errors import StoreError
from tests.game.tables import stacked_game
from tests.rooms.sitters import ADA_AND_BEN, Table, shared_room


def test_the_latest_games_come_with_the_callers_seats_and_open_no_room(tmp_path):
    ada, ben = (Caller(Visitor(key, "", False, "")) for key in ("ada", "ben"))
    solo = stacked_game("4-6h", "4-6c")
    Store(tmp_path).add(solo, "ben")

    async def latest():
        service = Service(Site(), Store(tmp_path))
        async with service.running():
            order = p.NewRoom(name="Ada", seats=("human", "human"))
            await service.create(ben, order)  # it never starts
            id = (await service.create(ada, order)).room
            await service.join(ben, id, "Ben")
            live = await service.find(ada, id)
            await service.hall.change(live, lambda room: room.dealt())
            service.hall.rooms.clear()
            asked = ((ada, 9), (ben, 9), (ben, 1))
            found = [await service.latest_games(caller, count) for caller, count in asked]
            assert not service.hall.rooms
            return live.room.game, found

    shared, found = asyncio.run(latest())
    assert found == [[(shared, 0)], [(shared, 1), (solo, 0)], [(shared, 1)]]


def test_a_change_of_device_carries_over_to_the_rematches(tmp_path):
    ada, ben, phone = (Caller(Visitor(key, "", False, "")) for key in ("0", "1", "phone"))
    table = Table(room=shared_room(stacked_game("4-6h", "4-6c", seats=ADA_AND_BEN)))
    table.ask("play", table=[["4h", "5h", "6h"]])
    table.ask("rematch")
    later = replace(table.opened, id="LATER2")
    rooms = table.room, replace(table.opened, rematch=later.id), later
    Store(tmp_path).save([Update(None, room) for room in rooms])

    async def move():
        service = Service(Site(), Store(tmp_path))
        async with service.running():
            link = (await service.link(ben, table.room.id)).link
            await service.claim(phone, table.room.id, link.partition("#seat=")[2])

    asyncio.run(move())
    for room in rooms:
        saved = Store(tmp_path).load(room.id)
        assert [saved.seat_of(who.keys) for who in (ada, ben, phone)] == [0, None, 1]


def test_health_fails_while_nothing_can_be_saved_and_names_no_path(tmp_path):
    async def check():
        health = Health(Database(tmp_path, 0.01))
        try:
            await health.check()
        except StoreError as error:
            assert str(tmp_path) not in refusal_of(error).text
            assert str(tmp_path) in refusal_of(error, is_local=True).text
            return refusal_response(error).status_code
        return 200

    file = tmp_path / "rummy.sqlite"
    assert asyncio.run(check()) == 200
    whole = file.read_bytes()
    read_only = whole[:18] + b"\x03" + whole[19:]  # this mark stops even root from writing
    for broken in (read_only, whole[:-4096] + b"x" * 4096, b"x" * 4096):
        file.write_bytes(broken)
        assert asyncio.run(check()) == 503
        for log in tmp_path.glob("*.sqlite-*"):
            log.unlink()
    file.write_bytes(whole)
    assert asyncio.run(check()) == 200
