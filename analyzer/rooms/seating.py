"""Making rooms, and who holds which seat."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import count

from analyzer.game.deal import check_seats, deal
from analyzer.game.game import Game
from analyzer.game.records import MAX_SEED
from analyzer.game.seats import HUMAN, MAX_NAME, read_name
from analyzer.language import ENGLISH, say, translate
from analyzer.model.errors import InputError, located, unknown
from analyzer.model.rules import Rules
from analyzer.model.values import read_number
from analyzer.players.registry import DEFAULT_PLAYER, PLAYERS
from analyzer.rooms.protocol import NewRoom
from analyzer.rooms.refusals import Reason, RefusedError
from analyzer.rooms.room import Chair, Room

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is easily misread
_CODE_LENGTH = 6
_COMPUTERS = {
    1: (say("Computer"),),
    2: (say("West"), say("East")),
    3: (say("West"), say("North"), say("East")),
}
_MANY_COMPUTERS = (say("Ash"), say("Birch"), say("Cedar"), say("Elm"), say("Fir"))


def new_token() -> str:
    return secrets.token_urlsafe(32)


def key_of(token: str) -> str:
    """What is saved of a token or a cookie. They are random, so a plain hash is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def read_code(written: str) -> str:
    """A code as it was typed, in any case and with any spaces. Any other id stays as it is."""
    code = "".join(written.replace("-", " ").split()).upper()
    return code if len(code) == _CODE_LENGTH and set(code) <= set(_CODE_LETTERS) else written


def read_level(written: str) -> str:
    if written not in PLAYERS:
        raise unknown(say("player"), written, (HUMAN, *PLAYERS))
    return written


def new_room(order: NewRoom, keys: Iterable[str], language: str = ENGLISH) -> Room:
    """A room that waits for its players. `keys` hold the host's seat."""
    with located("rules"):
        rules = Rules.preset(order.rules)
    with located("house"):
        rules = rules.with_house(order.house)
    with located("seats"):
        check_seats(rules, len(order.seats))
        levels = [read_level(player) for player in order.seats if player != HUMAN]
        if not (people := len(order.seats) - len(levels)):
            raise InputError(say('one must be "{human}"', human=HUMAN))
    deal(rules, len(order.seats), 0)  # refuses now what could not be dealt at the start
    if order.guests and len(order.guests) != people - 1:
        raise InputError(
            say("guests: give {count} names, one for each other person", count=people - 1)
        )
    with located("name"):
        names = [read_name(name) for name in (order.name, *order.guests)]
    computers = [translate(name, language) for name in _COMPUTERS.get(len(levels), _MANY_COMPUTERS)]
    chairs: list[Chair] = []
    for player in order.seats:
        left = names if player == HUMAN else computers
        chairs.append(Chair(_unique(left.pop(0), chairs) if left else None, player))
    host = order.seats.index(HUMAN)
    room = _shuffled(
        Room(
            id=new_code(),
            rules=rules,
            chairs=tuple(chairs),
            host=host,
            hints=order.hints,
            one_device=people == 1 or bool(order.guests),
            keys=dict.fromkeys(keys, host),
        )
    )
    if order.seed is None:
        return room
    with located("seed"):
        if people > 1:
            raise InputError(
                say("it would tell every hand, so it is only for a game with one person")
            )
        return replace(room, seed=read_number(order.seed, 0, MAX_SEED))


def _shuffled(room: Room) -> Room:
    if len(room.people) > 1:
        return replace(room, seed=0, secret=secrets.token_hex(32))
    return replace(room, seed=secrets.randbelow(MAX_SEED), secret="")


def _unique(name: str, chairs: Sequence[Chair]) -> str:
    taken = {chair.name.casefold() for chair in chairs if chair.name}
    numbered = (f"{name[: MAX_NAME - 2].rstrip()} {n}" if n > 1 else name for n in count(1))
    return next(name for name in numbered if name.casefold() not in taken)


def room_for(game: Game, owner: str | None) -> Room:
    """A room on one device, for a game that comes from a record."""
    chairs = tuple(Chair(*seat) for seat in game.seats)
    host = next((seat for seat, chair in enumerate(chairs) if chair.player == HUMAN), 0)
    return Room(
        id=new_code() if owner else secrets.token_hex(6),
        rules=game.rules,
        chairs=chairs,
        host=host,
        seed=game.seed,
        ownerless=not owner,
        keys={owner: host} if owner else {},
    ).at(game)


def rematch_of(room: Room, seat: int) -> Room:
    """Where people have to come over from other devices, it waits for a start."""
    again = Room(
        id=secrets.token_hex(6) if room.ownerless else new_code(),
        rules=room.rules,
        chairs=tuple(
            Chair(None if at in room.people and _has_left(room, at) else chair.name, chair.player)
            for at, chair in enumerate(room.chairs)
        ),
        host=seat,
        hints=room.hints,
        one_device=room.one_device,
        ownerless=room.ownerless,
        keys=room.keys,
    )
    return _shuffled(again).dealt() if room.one_device else _shuffled(again)


def _has_left(room: Room, seat: int) -> bool:
    return not room.one_device and seat not in room.keys.values()


def joined(room: Room, name: str, keys: Sequence[str]) -> Room:
    """With these keys in a free seat, or in the seat that one of them has already."""
    with located("name"):
        name = read_name(name)
    if not any(key in room.keys for key in keys):
        seat = next((at for at, chair in enumerate(room.chairs) if chair.name is None), None)
        if seat is None:
            raise RefusedError(Reason.FULL, say("every seat in this room is taken"))
        room = room.with_chair(seat, Chair(_unique(name, room.chairs)))
        return replace(room, keys={**room.keys, **dict.fromkeys(keys, seat)})
    return with_keys(room, keys)


def with_keys(room: Room, keys: Sequence[str]) -> Room:
    """With all these keys in the seat that one of them opens."""
    seat = room.seat_of(keys)
    if seat is None or all(key in room.keys for key in keys):
        return room
    return replace(room, keys={**room.keys, **dict.fromkeys(keys, seat)})


def with_link(room: Room, seat: int, link: str) -> Room:
    """With a private link to this seat, in place of any earlier one."""
    return replace(room, links={**_but(room.links, seat), link: seat})


def claimed(room: Room, link: str, keys: Sequence[str]) -> Room:
    """With a private link's seat moved to these keys."""
    if (seat := room.links.get(link)) is None:
        raise RefusedError(
            Reason.NO_SUCH_TOKEN, say("this link has been used, or a newer one was made")
        )
    return _moved(room, seat, keys)


def claimed_along(again: Room, before: Room, seat: int, keys: Sequence[str]) -> Room:
    """A rematch, with a seat moved as in the room before it, if the same device still holds it."""
    holders = (key for key, held in before.keys.items() if held == seat)
    if not again.ownerless and not any(again.keys.get(key) == seat for key in holders):
        return again
    return _moved(again, seat, keys)


def _moved(room: Room, seat: int, keys: Sequence[str]) -> Room:
    if any(room.keys.get(key, seat) != seat for key in keys):
        raise RefusedError(Reason.NOT_NOW, say("this device already has another seat in this game"))
    moved = {**_but(room.keys, seat), **dict.fromkeys(keys, seat)}
    return replace(room, keys=moved, links=_but(room.links, seat), ownerless=False)


def left(room: Room, seat: int) -> Room | None:
    """Without this person; None if nobody remains. A game under way gets a stand-in."""
    if room.one_device or not _but(room.keys, seat):
        return None
    return stood_in(_without(room, seat), seat, DEFAULT_PLAYER) if room.game else freed(room, seat)


def freed(room: Room, seat: int) -> Room:
    """Before the deal, with this seat open to anyone. Another person must have a seat."""
    return _without(room, seat).with_chair(seat, Chair(None))


def _without(room: Room, seat: int) -> Room:
    keys = _but(room.keys, seat)
    host = min(keys.values()) if room.host == seat else room.host
    return replace(room, keys=keys, links=_but(room.links, seat), host=host)


def stood_in(room: Room, seat: int, level: str) -> Room:
    """With a computer in a free seat for good, or in a person's until they take it back."""
    chair = room.chairs[seat]
    if chair.name is None:
        return room.with_chair(seat, Chair(_unique("Computer", room.chairs), level))
    if place := room.places.get(seat):
        room = room.with_place(seat, place.with_draft(place.draft.restored()))
    return room.with_chair(seat, chair._replace(stand_in=level))


def _but(seats: Mapping[str, int], seat: int) -> dict[str, int]:
    return {key: held for key, held in seats.items() if held != seat}
