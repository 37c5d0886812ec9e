"""What a visitor can ask of the rooms, within the limits. The routes and the pages both use it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

import segno

from analyzer.api.gate import Visitor
from analyzer.api.health import Health
from analyzer.api.limits import Limits
from analyzer.api.photo_reader import PhotoReader
from analyzer.api.site import Site
from analyzer.game.game import Game
from analyzer.language import ENGLISH, say
from analyzer.rooms import protocol as p
from analyzer.rooms import seating, views
from analyzer.rooms.hall import Hall
from analyzer.rooms.live import Listener, LiveRoom
from analyzer.rooms.refusals import Reason, RefusedError
from analyzer.rooms.room import Room
from analyzer.rooms.seating import key_of, new_token
from analyzer.rooms.solving import Payer
from analyzer.rooms.store import Store
from analyzer.rooms.workers import in_thread
from analyzer.storage.errors import StoreError
from analyzer.storage.owner import Owner

T = TypeVar("T")
_PATIENCE = 2.0  # seconds to wait for a locked database


class Caller(NamedTuple):
    visitor: Visitor
    token: str | None = None  # if there is one, the cookie does not count
    language: str = ENGLISH

    @property
    def keys(self) -> list[str]:
        key = self.visitor.key if self.token is None else key_of(self.token)
        return [key] if key else []


def qr_code(text: str) -> str:
    """As a `data:` address."""
    return str(segno.make_qr(text).svg_data_uri(light="#fff", border=3, omitsize=True))


class Service:
    def __init__(self, site: Site, store: Store | None = None, limits: Limits | None = None):
        self.site, self.limits = site, limits or Limits()
        self.hall = Hall(store or Store(patience=_PATIENCE, stays_open=True))
        self.photos = PhotoReader()
        self.health = Health(self.hall.store.database)

    @asynccontextmanager
    async def running(self, _app: object = None) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        with suppress(StoreError):  # which is logged, and which each request will meet
            await self.health.check()  # it upgrades the database before anyone waits for that
        clock = asyncio.create_task(self.hall.keep_time())
        try:
            yield
        finally:
            clock.cancel()
            self.photos.close()
            await self.hall.close()

    def wait_for(self, work: Coroutine[Any, Any, T]) -> T:
        """For a page, which runs in a thread of its own."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def create(self, caller: Caller, order: p.NewRoom, start: bool = False) -> p.Seated:
        token = new_token()
        room = seating.new_room(
            order, [*Caller(caller.visitor).keys, key_of(token)], caller.language
        )
        self.limits.new_room(caller.visitor.address)
        room = await self.hall.add(room.dealt() if start else room)
        return p.Seated(room.id, room.host, token)

    async def add_game(self, caller: Caller, game: Game) -> str:
        self.limits.new_room(caller.visitor.address)
        return (await self.hall.add(seating.room_for(game, caller.visitor.key or new_token()))).id

    async def find(self, caller: Caller, id: str) -> LiveRoom:
        """Past the limit on wrong codes, a right one opens only for those who have a seat."""
        with self._guessing(caller):
            live = await self.hall.find(id)
        if not any(key in live.room.keys for key in caller.keys):
            self.limits.wrong_codes.check(caller.visitor.address)
        return live

    @contextmanager
    def _guessing(self, caller: Caller) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            if error.reason is Reason.NO_SUCH_ROOM:
                self.limits.wrong_codes.spend(caller.visitor.address)
            raise

    async def look_in(self, caller: Caller, id: str) -> tuple[LiveRoom, int | None]:
        """The room and the caller's seat. Without a token, anyone may watch a shared room."""
        live = await self.find(caller, id)
        seat = live.room.seat_of(caller.keys)
        if seat is None and caller.token is not None:
            raise RefusedError(Reason.NO_SUCH_TOKEN, say("that token holds no seat in this room"))
        if seat is None and live.room.one_device:
            raise RefusedError(Reason.NO_SUCH_TOKEN, say("this game belongs to another browser"))
        if seat is not None:
            self.charge_to(caller, live)
        return live, seat

    async def sit_down(self, caller: Caller, id: str) -> tuple[LiveRoom, int]:
        live, _ = await self.look_in(caller, id)
        return live, seat_in(live.room, caller)

    async def join(self, caller: Caller, id: str, name: str) -> p.Seated:
        live, token = await self.find(caller, id), new_token()
        keys = [*caller.keys[: caller.token is None], key_of(token)]
        await self.hall.change(live, lambda room: seating.joined(room, name, keys))
        return p.Seated(live.room.id, seat_in(live.room, Caller(caller.visitor, token)), token)

    async def link(self, caller: Caller, id: str) -> p.PrivateLink:
        (live, seat), key = await self.sit_down(caller, id), new_token()
        await self.hall.change(live, lambda room: seating.with_link(room, seat, key_of(key)))
        # What follows the # reaches no server's log, and no chat's preview uses it up.
        link = f"{caller.visitor.origin}/?room={live.room.id}#seat={key}"
        return p.PrivateLink(link, qr_code(link))

    async def claim(self, caller: Caller, id: str, link: str) -> p.Seated:
        live, token = await self.find(caller, id), new_token()
        keys = [*Caller(caller.visitor).keys, key_of(token)]
        before = live.room
        seat = seating.claimed(before, key_of(link), keys).keys[keys[-1]]
        # The rematches come first, so that the link still works if this is cut short.
        await self._move_in_rematches(before.rematch, before, seat, keys)
        await self.hall.change(live, lambda room: seating.claimed(room, key_of(link), keys))
        if live.room.rematch != before.rematch:  # opened meanwhile
            await self._move_in_rematches(live.room.rematch, before, seat, keys)
        return p.Seated(live.room.id, seat_in(live.room, Caller(caller.visitor, token)), token)

    async def _move_in_rematches(
        self, id: str | None, before: Room, seat: int, keys: list[str]
    ) -> None:
        while id:
            try:
                live = await self.hall.find(id)
            except RefusedError:  # deleted, or damaged
                return
            await self.hall.change(
                live, lambda room: seating.claimed_along(room, before, seat, keys)
            )
            id = live.room.rematch

    async def command(
        self, caller: Caller, live: LiveRoom, command: p.Command, sender: Listener | None = None
    ) -> p.View:
        seat, address = seat_in(live.room, caller), caller.visitor.address
        if isinstance(command, p.Rematch) and live.room.status == "over" and not live.room.rematch:
            self.limits.new_room(address)
        reply = await self.hall.command(live, seat, command, self.charge_to(caller, live), sender)
        seen = views.view(live.room, live.room.seat_of(caller.keys), self.hall.now())
        seen.reply = reply
        return seen

    async def solve(self, caller: Caller, job: Callable[[], T]) -> T:
        """Run a job in a worker process, within the caller's solver time.

        It must pickle, as `partial(a_modules_function, position)` does, and so must its result.
        """
        return await self.hall.solvers.questions.run(self._payer(caller), job)

    def _payer(self, caller: Caller) -> Payer:
        address = caller.visitor.address
        return Payer(
            address, partial(self.limits.solving, next(iter(caller.keys), address), address)
        )

    def charge_to(self, caller: Caller, live: LiveRoom) -> Payer:
        """From now on the room's computers think at this player's expense too."""
        live.payer = self._payer(caller)
        return live.payer

    async def listings(self, caller: Caller) -> list[p.Listing]:
        owner = caller.visitor.owner if caller.token is None else Owner(key_of(caller.token), False)
        return await in_thread(self.hall.store.listings, owner)

    async def games(self, caller: Caller, ids: list[str]) -> list[Game]:
        """Those of these that are the caller's alone. No room is opened, so no clock starts."""
        own = {listing.id for listing in await self.listings(caller) if not listing.shared}
        return await in_thread(self.hall.store.games, [id for id in ids if id in own])

    async def latest_games(self, caller: Caller, count: int) -> list[tuple[Game, int | None]]:
        """With the caller's seats. Shared games too, so show no hand. No room is opened."""
        ids = [listing.id for listing in (await self.listings(caller))[:count]]
        return await in_thread(self.hall.store.seated_games, ids, caller.keys)

    async def record(self, caller: Caller, id: str) -> str:
        if old := await in_thread(self.hall.store.unconverted_record, id):
            return old
        live, _ = await self.sit_down(caller, id)
        return views.record(live.room)

    async def remove(self, caller: Caller, id: str) -> None:
        """Delete a game of one's own, or leave a shared one, which goes with its last player."""
        try:
            live, seat = await self.sit_down(caller, id)
        except RefusedError as error:
            own = error.reason is Reason.DAMAGED and await self.listings(caller)
            if not own or id not in (listing.id for listing in own):
                raise
            return await self.hall.delete(id)
        return await self.hall.change(live, lambda room: seating.left(room, seat))


def seat_in(room: Room, caller: Caller) -> int:
    if (seat := room.seat_of(caller.keys)) is None:
        raise RefusedError(Reason.NO_SUCH_TOKEN, say("you have no seat in this room"))
    return seat
