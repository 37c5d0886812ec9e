"""The rooms in memory. Each takes one change at a time, and tells of it once it is on disk."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import blake2b

from analyzer.language import say
from analyzer.model.errors import RummyError
from analyzer.rooms import protocol as p
from analyzer.rooms import seating, turns
from analyzer.rooms.attendance import Attendance
from analyzer.rooms.commands import QUESTIONS, Handled, handle, needs_solver
from analyzer.rooms.live import DESERTED, Listener, LiveRoom
from analyzer.rooms.refusals import Reason, RefusedError, sentence
from analyzer.rooms.room import Room
from analyzer.rooms.solving import Payer, Solvers
from analyzer.rooms.store import Store
from analyzer.rooms.updates import REMEMBERED, Update
from analyzer.rooms.workers import in_thread
from analyzer.rooms.writer import Writer
from analyzer.storage.errors import StoreError

IDLE = DESERTED + 10  # seconds without a socket or a request before a room leaves memory
_TICK = 0.25
_CLOCK_SAVED = 5.0  # seconds between saves of a running clock
_RETRY = 2.0

log = logging.getLogger(__name__)


class Hall:
    """Use it from one event loop. `clock` gives seconds, and never goes back."""

    def __init__(
        self,
        store: Store,
        clock: Callable[[], float] = time.monotonic,
        solvers: Solvers | None = None,
    ) -> None:
        self.store, self.now = store, clock
        self.rooms: dict[str, LiveRoom] = {}
        self._loading: dict[str, asyncio.Task[LiveRoom]] = {}
        self._writer = Writer(store)
        self.solvers = solvers or Solvers.in_processes()

    async def keep_time(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await asyncio.sleep(_TICK)
            self.tick()

    def tick(self) -> None:
        now = self.now()
        for id, live in list(self.rooms.items()):
            if live.listeners or now - live.used < IDLE:
                self.attend(live)
            elif not live.lock.locked() and not live.chore:
                del self.rooms[id]

    async def close(self) -> None:
        for live in list(self.rooms.values()):
            if live.chore:
                live.chore.cancel()
        for solver in self.solvers:
            solver.close()
        await in_thread(self._writer.close)

    async def add(self, room: Room) -> Room:
        """Save a new room, under another code if its own is taken."""
        while not await self._writer.save(Update(None, room)):
            room = replace(room, id=seating.new_code())
        log.info("room %s: made for %s, %d seats", room.id, room.rules.name, len(room.chairs))
        self._admit(room, {}, is_new=True)
        return room

    async def find(self, id: str) -> LiveRoom:
        id = seating.read_code(id)
        if (live := self.rooms.get(id)) is None:
            if id not in self._loading:
                self._loading[id] = asyncio.create_task(self._load(id))
            live = await asyncio.shield(self._loading[id])
        live.used = self.now()
        return live

    async def _load(self, id: str) -> LiveRoom:
        try:
            return self._admit(*await in_thread(self._read, id))
        finally:
            del self._loading[id]

    def _read(self, id: str) -> tuple[Room, dict[str, int | None]]:
        room = self.store.load(id)
        return room, self.store.commands(room.id)

    def _admit(self, room: Room, applied: dict[str, int | None], is_new: bool = False) -> LiveRoom:
        self.solvers.questions.warm_up()
        if len(room.people) < len(room.chairs):
            self.solvers.computers.warm_up()
        now = self.now()
        live = LiveRoom(room, applied, Attendance(now, room.host, is_new), used=now)
        return self.rooms.setdefault(room.id, live)

    async def command(
        self,
        live: LiveRoom,
        seat: int,
        command: p.Command,
        payer: Payer,
        sender: Listener | None = None,
    ) -> p.Reply | None:
        """Everyone but `sender` is told of any change."""
        if not isinstance(command, p.Pick):  # which a page sends by itself
            live.attendance.touch(seat, self.now())
        if isinstance(command, QUESTIONS):
            return (await self._handle(live, seat, command, payer)).reply
        id = blake2b(f"{seat} {command.id}".encode(), digest_size=12).hexdigest()
        async with live.lock:
            if id in live.applied:
                return None
            room, reply, opened = await self._handle(live, seat, command, payer)
            if room is not live.room:
                await self._save(live, room, id, opened)
                live.tell(self.now(), skip=sender)
        self.attend(live)
        return reply

    async def _handle(self, live: LiveRoom, seat: int, command: p.Command, payer: Payer) -> Handled:
        room = live.room
        if not needs_solver(room, command):
            live.take_attendance(now := self.now())
            return handle(room, seat, command, *live.attendance.rights(room, now))
        handled = await self.solvers.questions.run(payer, partial(handle, room, seat, command))
        return handled._replace(room=handled.room.sharing_with(room))

    async def change(self, live: LiveRoom, step: Callable[[Room], Room | None]) -> None:
        """Apply a step that is no command, such as a join. One that gives None deletes the room."""
        async with live.lock:
            if (room := step(live.room)) is None:
                await self.delete(live.room.id)
            elif room is not live.room:
                await self._save(live, room)
                live.tell(self.now())
        self.attend(live)

    async def delete(self, id: str) -> None:
        await in_thread(self.store.delete, id)
        log.info("room %s: deleted", id)
        self._drop(id, RefusedError(Reason.NO_SUCH_ROOM, say("this game has been deleted")))

    def _drop(self, id: str, why: RefusedError) -> None:
        if live := self.rooms.pop(id, None):
            for listener in list(live.listeners):
                listener.dismiss(why)

    async def _save(
        self,
        live: LiveRoom,
        room: Room,
        command: str | None = None,
        opened: Room | None = None,
        *,
        counts: bool = True,
    ) -> None:
        """Call it with the lock held."""
        before, now = live.room, self.now()
        clock = room.clock.set_to(room.clock.since is not None, now)
        room = replace(room, version=before.version + counts, clock=clock)
        update = Update(before, room, command, opened)
        try:
            written = await self._writer.save(update)
        except StoreError:
            live.failed = self.now()
            raise
        if not written:
            # Its sockets connect again, and so read it anew.
            elsewhere = RefusedError(Reason.NOT_SAVED, say("another program has changed this game"))
            self._drop(room.id, elsewhere)
            raise elsewhere
        live.room, live.saved, live.trouble = room, now, None
        self._set_clock(live, self.now())
        if command:
            live.applied[command] = update.expires
        if room.version % REMEMBERED == 0:
            live.applied = {
                id: end for id, end in live.applied.items() if end is None or end >= room.version
            }
        if room.status != before.status:
            log.info("room %s: %s", room.id, room.status)

    def _set_clock(self, live: LiveRoom, now: float) -> bool:
        """Start or stop it. True if that was needed."""
        clock, running = live.room.clock, live.clock_should_run(now)
        if running == (clock.since is not None):
            return False
        live.room = replace(live.room, clock=clock.set_to(running, now))
        return True

    def attend(self, live: LiveRoom) -> None:
        """Do what is due: after a change, when someone comes or goes, and as time passes."""
        now = self.now()
        live.take_attendance(now)
        if live.listeners:
            live.used = now
        live.tell_presence(now)
        if live.lock.locked() or self.rooms.get(live.room.id) is not live:
            return
        if self._set_clock(live, now) and live.room.rules.turn_seconds:
            live.tell(now, pages_only=True)
        if not live.chore and now >= live.rest_until and self._has_chore(live, now):
            live.chore = asyncio.create_task(self._do_chore(live))

    def _has_chore(self, live: LiveRoom, now: float) -> bool:
        room = live.room
        timed = bool(room.rules.turn_seconds) and room.clock.since is not None
        # Until a player has come, nobody would see the computer's first turn.
        return bool(room.is_playable and live.attendance.seen) and (
            _computer_is_due(live, now)
            or _is_up(room, now)
            or live.attendance.due_host(room, now) != room.host
            or (timed and now - live.saved >= _CLOCK_SAVED)
        )

    async def _do_chore(self, live: LiveRoom) -> None:
        try:
            if _computer_is_due(live, self.now()):
                await self._move_computer(live)
            else:
                await self._keep_order(live)
        except Exception as error:
            known = isinstance(error, RummyError)
            trouble = sentence(error if known else say("the server could not move"))
            if isinstance(error, StoreError):
                trouble = say("Not saved yet: {why}", why=trouble)
            if trouble != live.trouble:
                log.error("room %s: %s", live.room.id, error, exc_info=not known)
            live.trouble = trouble
            live.rest_until = self.now() + _RETRY
        finally:
            live.chore = None
        self.attend(live)

    async def _move_computer(self, live: LiveRoom) -> None:
        room = live.room
        turn = await self.solvers.computers.run(live.payer, partial(turns.think, room))
        async with live.lock:
            before = live.room
            if before.game is room.game and before.is_computers_turn:
                await self._save(live, turns.after_computer(before, turn))
                live.tell(self.now(), shown=(before, turn))

    async def _keep_order(self, live: LiveRoom) -> None:
        async with live.lock:
            room, now = live.room, self.now()
            if _is_up(room, now):
                await self._save(live, turns.timed_out(room))
            elif (host := live.attendance.due_host(room, now)) != room.host:
                await self._save(live, replace(room, host=host))
                log.info("room %s: seat %d is now the host", room.id, host)
            else:
                live.saved = now
                with suppress(StoreError):  # no move is at stake
                    await self._save(live, room, counts=False)
                return
            live.tell(self.now())


def _computer_is_due(live: LiveRoom, now: float) -> bool:
    return live.room.is_computers_turn and not live.attendance.stand_in_waits(live.room, now)


def _is_up(room: Room, now: float) -> bool:
    limit, clock = room.rules.turn_seconds, room.clock
    return bool(limit and clock.since is not None and clock.read(now) >= limit)
