"""Whoever is here can move the game on, and loses no turn to another's click."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from analyzer.game.seats import Seat
from analyzer.model.errors import RummyError
from analyzer.rooms import seating
from analyzer.rooms.attendance import ASKED, BREAK, HOST_FIRST, INVITING, RETURNING, SILENT
from analyzer.rooms.protocol import NewRoom
from analyzer.rooms.refusals import RefusedError
from tests.game.tables import stacked_game
from tests.rooms.sitters import ADA_AND_BEN, command, shared_room
from tests.rooms.test_hall import server  # noqa: F401

HOSTS_COMMANDS = ("start", "next_round")


@pytest.fixture
def table(server):  # noqa: F811
    return Table(server)


class Table:
    """People at their pages. Those in `watching` answer when their page asks; the rest left it."""

    def __init__(self, server):  # noqa: F811
        self.server, self.tabs, self.watching = server, {}, set()

    @property
    def room(self):
        return self.server.live.room

    def open(self, room):
        self.server.add(room)
        for seat in set(room.keys.values()):
            self.do(seat, "return")

    def do(self, seat, what):
        live = self.server.live = self.server.run(self.server.hall.find(self.room.id))
        if seat in self.tabs:
            live.listeners.remove(self.tabs.pop(seat))
        self.watching.discard(seat)
        if what != "leave":
            self.tabs[seat] = self.server.connect(seat)
            self.tabs[seat].look = command("look", away=what == "sleep")
        if what == "return":
            self.watching.add(seat)
            live.attendance.touch(seat, self.server.time)
        self.server.wait(0)

    def wait(self, seconds):
        for _ in range(0, int(seconds), 5):
            self.server.time += 5
            self.server.wait(0)
            for seat in self.watching & set(self.tabs):
                if seat in self.tabs[seat].presence.asked:
                    self.server.live.attendance.touch(seat, self.server.time)

    def click(self, by, kind, **details):
        with suppress(RummyError):
            self.server.ask(command(kind, **details), by)
            self.server.wait(0)
            return True
        return False

    def stage(self):
        return self.room.status, self.room.turn_name, sum(not c.name for c in self.room.chairs)

    def push(self, seat):
        """Everything that this player's page could offer to get on with the game."""
        for kind in ("take_back", *HOSTS_COMMANDS, "draw", "pass"):
            self.click(seat, kind)
        for other in self.room.people:
            if other != seat and (other == self.room.mover or not self.room.chairs[other].name):
                self.click(seat, "hand_over", seat=other, level="beginner")


def two(**house):
    return shared_room(
        stacked_game(
            "7h 2c", "Ks 9d", table="4-6h", seats=ADA_AND_BEN, rules="machiavelli", **house
        )
    )


@pytest.mark.parametrize("seed", range(12))
def test_through_any_leaving_sleeping_and_returning(table, seed):
    random, people = Random(seed), 2 + seed % 3
    house = {"suits": 3, "ranks": 4, "copies": 1, "jokers": 0, "hand_size": 2, "rounds": 10}
    house |= {"opening_points": 0, "turn_seconds": random.choice([None, None, 30, 300])}
    seats = ("human",) * (people + seed % 2)
    room = seating.new_room(NewRoom(name="P", rules="rummikub", house=house, seats=seats), ["0"])
    for seat in range(1, people):
        room = seating.joined(room, "P", [str(seat)])
    table.open(replace(room, secret=str(seed)))
    for _ in range(40):
        table.do(
            random.randrange(people),
            random.choice(["leave", "sleep", "walk off", "return", "return"]),
        )
        if random.random() < 0.05:
            table.server.restart(room.id)
            table.tabs.clear()
            for seat in list(table.watching):
                table.do(seat, "return")
        table.wait(random.choice([0, 5, 20, 70, 150]))
        for seat in table.watching:
            for other in set(table.tabs) - {seat}:
                assert not table.click(other, "hand_over", seat=seat)
                assert not table.click(other, "free", seat=seat)
        if not table.watching or table.room.status == "over":
            continue
        # One who is here gets the game on alone, unless it waits for another who is here.
        seat, stage = random.choice(sorted(table.watching)), table.stage()
        longest = (house["turn_seconds"] or 0) + max(SILENT + HOST_FIRST, INVITING) + 10
        for _ in range(0, int(longest), 5):
            table.push(table.room.mover if table.room.mover in table.watching else seat)
            if table.stage() != stage:
                break
            table.wait(5)
        assert table.stage() != stage


def test_a_player_may_think_for_the_whole_clock_without_a_touch(table):
    table.open(two(turn_seconds=300))
    table.click(0, "draw")
    table.do(1, "walk off")
    for _ in range(59):
        table.wait(5)
        assert table.tabs[0].presence.absent == () and not table.click(0, "hand_over", seat=1)
    table.wait(5)
    assert table.server.moves == ["draw", "timeout"]


def test_without_a_clock_a_silent_player_is_asked_first(table):
    table.open(two())
    table.do(0, "walk off")
    table.wait(ASKED)
    assert (table.tabs[0].presence.asked, table.tabs[1].presence.absent) == ((0,), ())
    table.wait(SILENT - ASKED)
    with pytest.raises(RefusedError, match="only the host"):
        table.server.ask(command("hand_over", seat=0), 1)
    table.wait(HOST_FIRST)
    assert table.click(1, "hand_over", seat=0) and len(table.server.moves) == 1


def test_waiting_for_another_is_no_silence(table):
    table.open(two())
    table.click(0, "draw")
    table.do(0, "walk off")
    table.wait(3 * SILENT)
    assert table.tabs[1].presence.absent == ()
    table.click(1, "draw")
    assert (table.tabs[1].presence.absent, table.tabs[0].presence.asked) == ((), ())


def test_anyone_deals_once_the_host_has_let_the_table_wait(table):
    seats = (*ADA_AND_BEN, Seat("Cy"))
    table.open(shared_room(stacked_game("4-6h", "4-6c", "4-6d", seats=seats, rounds=2)))
    table.click(0, "play", table=[["4h", "5h", "6h"]])
    assert not table.click(2, "next_round")
    table.wait(HOST_FIRST)
    assert table.tabs[2].presence.anyone_hosts and table.click(2, "next_round")


def test_a_refresh_is_no_absence_and_a_stand_in_waits_for_one_who_returns(table):
    table.open(two())
    table.do(1, "leave")
    assert not table.click(0, "hand_over", seat=1)
    table.wait(BREAK)
    assert table.click(0, "hand_over", seat=1)
    table.do(1, "return")
    table.click(0, "draw")
    table.wait(RETURNING - 5)
    assert table.server.moves == ["draw"]
    table.wait(5)
    assert len(table.server.moves) == 2
