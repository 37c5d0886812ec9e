"""A room in memory: who is connected to it, and what they are sent."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from math import inf

import msgspec

from analyzer.language import ENGLISH, say, translate
from analyzer.rooms import protocol as p
from analyzer.rooms import views
from analyzer.rooms.attendance import Attendance
from analyzer.rooms.refusals import Reason, RefusedError
from analyzer.rooms.room import Room
from analyzer.rooms.solving import Payer
from analyzer.rooms.turns import ComputerTurn

DESERTED = 120.0  # seconds without any player before a shared clock stops
POLLING = 5.0  # seconds for which an HTTP request counts as being there


@cache
def _encoder(language: str) -> msgspec.json.Encoder:
    return msgspec.json.Encoder(enc_hook=partial(translate, language=language))


def encode(value: object, language: str = ENGLISH) -> bytes:
    """As JSON, with its sentences in this language. The hook sees each subclass of `str`."""
    return _encoder(language).encode(value)


@dataclass(eq=False)
class Listener:
    """One socket."""

    keys: Sequence[str]
    send: Callable[[bytes], None]
    dismiss: Callable[[RefusedError], None]
    language: str = ENGLISH
    look: p.Look | None = None  # its latest
    presence: p.Presence | None = None  # as last sent


@dataclass(eq=False)
class LiveRoom:
    room: Room  # as it is on disk, but for its clock
    applied: dict[str, int | None]  # as `Store.commands` gives them
    attendance: Attendance
    used: float  # when anyone last asked for it
    listeners: list[Listener] = field(default_factory=list)
    polled: dict[int, float] = field(default_factory=dict)  # when each seat last asked by HTTP
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    chore: asyncio.Task[None] | None = None  # the server's own move, if it is making one
    rest_until: float = 0.0  # no chore before then
    saved: float = 0.0
    failed: float = -inf  # when a save last did
    payer: Payer = field(default_factory=Payer)  # for the computers: the player last heard from
    trouble: str | None = None

    def seat_of(self, listener: Listener) -> int | None:
        return self.room.seat_of(listener.keys)

    def present(self, now: float, *, at_the_table: bool = False) -> set[int]:
        seats = {seat for seat, time in self.polled.items() if now - time < POLLING}
        for listener in self.listeners:
            look, seat = listener.look, self.seat_of(listener)
            if seat is not None and not (look and (look.away or (look.busy and at_the_table))):
                seats.add(seat)
        return seats

    def take_attendance(self, now: float) -> None:
        self.attendance.note(self.room, self.present(now), now)

    def clock_should_run(self, now: float) -> bool:
        room = self.room
        if room.mover is None or room.is_computers_turn or room.is_covered:
            return False
        if now - self.failed < POLLING:  # nobody can move while nothing can be saved
            return False
        if room.one_device:
            return bool(self.present(now, at_the_table=True))
        return any(now - time < DESERTED for time in self.attendance.seen.values())

    def tell(
        self,
        now: float,
        skip: Listener | None = None,
        shown: tuple[Room, ComputerTurn] | None = None,
        pages_only: bool = False,
    ) -> None:
        """Send everyone their view, with any computer's turn and the room that it began in.

        Only those who have sent `look` get a view whose version has not risen.
        """
        messages: dict[int | None, p.Message] = {}
        for listener in list(self.listeners):
            seat = self.seat_of(listener)
            if seat is None and self.room.one_device:
                moved = say("this game has been moved to another device")
                listener.dismiss(RefusedError(Reason.NO_SUCH_TOKEN, moved))
            elif listener is not skip and (listener.look or not pages_only):
                if seat not in messages:
                    replay = views.replay(*shown, seat) if shown else None
                    messages[seat] = p.Message(views.view(self.room, seat, now), replay)
                listener.send(encode(messages[seat], listener.language))

    def tell_presence(self, now: float) -> None:
        if not (asking := [listener for listener in self.listeners if listener.look]):
            return
        watchers = sum(self.seat_of(listener) is None for listener in self.listeners)
        absent, anyone_hosts = self.attendance.rights(self.room, now)
        asked = self.attendance.asked(self.room)
        presence = p.Presence(tuple(absent), watchers, self.trouble, asked, anyone_hosts)
        for listener in asking:
            if listener.presence != presence:
                listener.presence = presence
                listener.send(encode(p.Message(presence=presence), listener.language))
