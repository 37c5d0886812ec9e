"""Rooms for the tests, worked through the pure functions alone."""

import json
from dataclasses import replace
from itertools import count

import msgspec

from analyzer.game.seats import Seat
from analyzer.rooms import protocol as p
from analyzer.rooms import seating, turns, views
from analyzer.rooms.commands import handle
from analyzer.rooms.live import encode

ADA_AND_BEN = (Seat("Ada"), Seat("Ben"))
_ids = count()


def command(kind, **details):
    return msgspec.convert({"id": str(next(_ids)), "kind": kind, **details}, p.Command)


def shared_room(game):
    """The game's people, each on a device of their own, with their seat's number as its key."""
    room = seating.room_for(game, "0")
    keys = {str(seat): seat for seat in room.people}
    return replace(room, id="K7QF2M", one_device=False, secret="a secret", keys=keys)


class Table:
    def __init__(self, game=None, room=None):
        self.room = room or seating.room_for(game, "0")

    def ask(self, kind, seat=0, absent=(), **details):
        """`seat_` is the command's own `seat`."""
        details = {key.rstrip("_"): value for key, value in details.items()}
        self.room, reply, self.opened = handle(self.room, seat, command(kind, **details), absent)
        return reply

    def view(self, seat=0):
        return json.loads(encode(views.view(self.room, seat, 0.0)))

    def numbers(self, table, seat=0):
        board = self.view(seat)["board"]
        left = {n: board["cards"][n] for meld in (*board["home"], board["held"]) for n in meld}

        def number(card):
            del left[found := next(n for n in left if left[n] == card)]
            return found

        return [[number(card) for card in meld.split()] for meld in table.split("|")]

    def lay(self, table, seat=0):
        return self.ask("lay", seat, layout=self.numbers(table, seat))

    def faces(self, numbers, seat=0):
        return [self.view(seat)["board"]["cards"][number] for number in numbers]

    def table(self, seat=0):
        layout = self.view(seat)["board"]["layout"]
        return " | ".join(" ".join(self.faces(meld, seat)) for meld in layout)

    def let_the_computer_move(self, viewer=0):
        before, turn = self.room, turns.think(self.room)
        self.room = turns.after_computer(before, turn)
        return views.replay(before, turn, viewer)

    def step(self):
        """The next thing that a lazy table would do."""
        room = self.room
        if room.status == "round_over":
            self.ask("next_round", room.host)
        elif room.is_computers_turn:
            self.let_the_computer_move()
        elif room.is_covered:
            self.ask("uncover")
        else:
            self.ask("best" if room.places[room.mover].draft.fault else "end", room.mover)
