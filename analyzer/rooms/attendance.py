"""Who is at a shared table, and what the others may do about someone who is not.

The rule of a room: whoever is here can move the game forward, and nobody who is here loses a turn
to another's click. A player is here while their page is in sight, unless the game has long waited
for them and they have not touched it, even when asked.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from analyzer.rooms.room import Room

BREAK = 5.0  # seconds without a connection that do not count, as in a refresh
ASKED, SILENT = 60.0, 120.0  # seconds of an untouched turn, beyond its clock: asked, then away
HOST_FIRST = 30.0  # seconds for which only the host may get a waiting game going
INVITING = 120.0  # the same while a seat is free
RETURNING = 15.0  # seconds for which a stand-in waits for a player who has come back


class Rights(NamedTuple):
    """What a command may depend on besides the room."""

    absent: Collection[int] = ()  # a computer may take these seats
    anyone_hosts: bool = False  # the game has waited for the host for long enough


@dataclass
class Attendance:
    """Call `note` whenever the room or its connections change, and as time passes."""

    opened: float  # when the room came into memory
    first_host: int
    is_new: bool = False  # if not, its players may be on their way back after a restart
    seen: dict[int, float] = field(default_factory=dict)  # when each seat was last connected
    _touched: dict[int, float] = field(default_factory=dict)
    _silence: dict[int, float] = field(default_factory=dict)  # of their own turns, since a touch
    _awaited: tuple[int | None, float] = (None, 0.0)  # the person to move, when last noted
    _replaced: set[int] = field(default_factory=set)  # absent, with a stand-in
    _returned: dict[int, float] = field(default_factory=dict)
    _held_up: tuple[object, float] = (None, 0.0)  # by what the host should see to, and since when

    def touch(self, seat: int, now: float) -> None:
        """The player has done something, which an open tab alone does not."""
        self._touched[seat] = now
        self._count_silence(now)
        self._silence.pop(seat, None)

    def note(self, room: Room, connected: Iterable[int], now: float) -> None:
        self.seen |= dict.fromkeys(connected, now)
        if room.chairs[self.first_host].name is None:
            self.first_host = room.host
        self._count_silence(now)
        self._awaited = None if room.is_computers_turn else room.mover, now
        absent = self.absent(room, now)
        self._returned |= dict.fromkeys(self._replaced - set(absent), now)
        self._replaced = {seat for seat in absent if room.chairs[seat].stand_in}
        if (cause := _hold_up(room, absent)) != self._held_up[0]:
            self._held_up = cause, now

    def absent(self, room: Room, now: float) -> tuple[int, ...]:
        seated = (seat for seat in room.people if room.chairs[seat].name and not room.one_device)
        return tuple(
            seat
            for seat in seated
            if self._gone_for(seat, now) >= BREAK or self._silent_for(room, seat) >= SILENT
        )

    def asked(self, room: Room) -> tuple[int, ...]:
        """The mover, if their page should ask whether they are still there."""
        if room.mover is None or room.one_device or self._silent_for(room, room.mover) < ASKED:
            return ()
        return (room.mover,)

    def rights(self, room: Room, now: float) -> Rights:
        cause, since = self._held_up
        patience = HOST_FIRST if all(chair.name for chair in room.chairs) else INVITING
        return Rights(self.absent(room, now), cause is not None and now - since >= patience)

    def stand_in_waits(self, room: Room, now: float) -> bool:
        """Whether the mover has just come back, and should have time to take their seat."""
        if room.mover is None or room.mover in self._replaced:
            return False
        return now - self._returned.get(room.mover, -inf) < RETURNING

    def due_host(self, room: Room, now: float) -> int:
        absent = self.absent(room, now)
        here = [seat for seat in room.people if room.chairs[seat].name and seat not in absent]
        if room.one_device or not here:
            return room.host
        # Whoever steps out to send the invitation gets the room back.
        if room.game is None and self.first_host in here and self.first_host in self.seen:
            return self.first_host
        if now - self.seen.get(room.host, self.opened) < HOST_FIRST:
            return room.host
        return max(here, key=lambda seat: self._touched.get(seat, -inf))

    def _gone_for(self, seat: int, now: float) -> float:
        return now - self.seen.get(seat, -inf if self.is_new else self.opened)

    def _count_silence(self, now: float) -> None:
        seat, since = self._awaited
        if seat is not None:
            self._silence[seat] = self._silence.get(seat, 0.0) + now - since
        self._awaited = seat, now

    def _silent_for(self, room: Room, seat: int) -> float:
        """A turn's clock gives the player all of its time to think."""
        return self._silence.get(seat, 0.0) - (room.rules.turn_seconds or 0)


def _hold_up(room: Room, absent: Collection[int]) -> object:
    """A name for what only a host's command can end; None if there is no such thing."""
    if room.status == "waiting":
        return room.chairs
    if room.status == "round_over" or (room.mover in absent and not room.is_computers_turn):
        return room.status, room.turn_name
    return None
