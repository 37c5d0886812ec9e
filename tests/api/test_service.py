import asyncio

from analyzer.api.gate import Visitor
from analyzer.api.service import Caller, Service
from analyzer.api.site import Site
from analyzer.rooms import protocol as p
from analyzer.rooms.store import Store
from tests.game.tables import stacked_game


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
