"""Clocks, hosts and memory, with a time of the test's own."""

import asyncio
import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from analyzer.model.errors import SolverError
from analyzer.rooms import assist, seating, turns
from analyzer.rooms.attendance import HOST_FIRST
from analyzer.rooms.hall import IDLE, Hall
from analyzer.rooms.live import Listener
from analyzer.rooms.solving import Payer, Solver, Solvers
from analyzer.rooms.store import Store
from analyzer.storage.errors import StoreError
from tests.game.tables import stacked_game
from tests.rooms.sitters import ADA_AND_BEN, command, shared_room

HANDS = ("7h 2c", "Ks 9d")
TIMED = {"table": "4-6h", "rules": "machiavelli", "turn_seconds": 20}
SOLO = seating.room_for(stacked_game(*HANDS, **TIMED), "0")
SHARED = shared_room(stacked_game(*HANDS, seats=ADA_AND_BEN, **TIMED))


class Server:
    def __init__(self, folder, runner):
        self.folder, self.run, self.time = folder, runner.run, 0.0
        self.restart()

    def restart(self, id=None):
        threads = Solver(ThreadPoolExecutor(16))
        store = Store(self.folder, 0.01, stays_open=True)
        self.hall = Hall(store, lambda: self.time, Solvers(threads, threads))
        self.live = id and self.run(self.hall.find(id))

    def add(self, room):
        self.live = self.run(self.hall.find(self.run(self.hall.add(room)).id))

    def connect(self, seat):
        listener = Listener([str(seat)], lambda text: heard.append(json.loads(text)), print)
        listener.heard = heard = []
        self.live.listeners.append(listener)
        self.wait(0)
        return listener

    def wait(self, seconds):
        async def tick():
            self.hall.tick()
            while self.live.chore:
                await self.live.chore

        self.run(tick())
        for _ in range(seconds):
            self.time += 1
            self.run(tick())

    def ask(self, order, seat=0):
        return self.run(self.hall.command(self.live, seat, order, Payer()))

    @property
    def moves(self):
        return [move.kind for move in self.live.room.game.rounds[-1].moves]


@pytest.fixture
def server(tmp_path):
    with asyncio.Runner() as runner:
        yield Server(tmp_path, runner)


def test_the_server_ends_a_turn_even_for_a_player_who_has_gone(server):
    server.add(SHARED)
    ben = server.connect(1)
    server.wait(19)
    assert server.moves == []
    server.wait(1)
    assert (server.moves, ben.heard[-1]["view"]["turn"]) == (["timeout"], 1)


@pytest.mark.parametrize("room", [SOLO, SHARED])
def test_time_while_the_server_is_down_does_not_count(server, room):
    server.add(room)
    server.connect(0)
    server.ask(command("lay", layout=[[0, 1, 2], [3]]))
    server.wait(11)
    server.time += 3600
    server.restart(room.id)
    server.connect(0)
    server.wait(9)
    assert (server.moves, len(server.live.room.places[0].down)) == ([], 1)
    server.wait(1)
    assert server.moves[0] == "penalty"


def test_a_solo_clock_stops_while_its_tab_is_hidden_covered_or_closed(server):
    server.add(SOLO)
    tab = server.connect(0)
    server.wait(4)
    for look in ({"away": True}, {"busy": True}):
        tab.look = command("look", **look)
        server.wait(30)
    server.live.listeners.clear()
    server.wait(30)
    assert (server.moves, server.live.room.clock.read(server.time)) == ([], 4)


def test_another_player_becomes_host_and_may_replace_the_absent(server):
    server.add(shared_room(stacked_game(*HANDS, seats=ADA_AND_BEN, rules="machiavelli")))
    ada, _ = server.connect(0), server.connect(1)
    server.live.listeners.remove(ada)
    server.wait(int(HOST_FIRST))
    server.ask(command("hand_over", seat=0), 1)
    server.wait(0)
    assert (server.live.room.host, server.moves) == (1, ["draw"])


def test_a_command_counts_once_even_after_a_restart(server):
    server.add(SHARED)
    draw = command("draw")
    server.ask(draw)
    server.ask(command("draw"), 1)
    server.restart(SHARED.id)
    server.ask(draw)
    assert (server.moves, server.live.room.version) == (["draw", "draw"], 3)


def test_a_locked_database_changes_nothing(server):
    server.add(SHARED)
    ben, draw = server.connect(1), command("draw")
    with closing(sqlite3.connect(server.folder / "rummy.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StoreError, match="locked by another program"):
            server.ask(draw)
    server.wait(4)
    assert (server.moves, ben.heard, server.live.room.clock.read(server.time)) == ([], [], 0)
    server.ask(draw)
    assert server.moves == ["draw"]


@pytest.mark.parametrize(
    ("error", "told"),
    [(SolverError("it failed"), "It failed."), (StopIteration(), "The server could not move.")],
)
def test_a_computer_that_fails_is_asked_again(server, monkeypatch, error, told):
    def fail(game):
        raise error

    server.add(SOLO)
    server.connect(0)
    with monkeypatch.context() as patch:
        patch.setattr(turns, "computer_move", fail)
        server.ask(command("draw"))
        server.wait(1)
    assert (server.moves, server.live.trouble) == (["draw"], told)
    server.wait(2)
    assert (len(server.moves), server.live.trouble) == (2, None)


def test_a_command_that_fails_in_a_worker_frees_its_room(server, monkeypatch):
    server.add(SHARED)
    for owner, name, kind in ((assist, "best_play", "best"), (server.hall.store, "save", "draw")):
        with monkeypatch.context() as patch, pytest.raises(RuntimeError, match="StopIteration"):
            patch.setattr(owner, name, lambda *_: next(iter(())))
            server.ask(command(kind))
    server.ask(command("draw"))
    assert server.moves == ["draw"]


def test_hard_positions_from_one_address_hold_up_no_other(server):
    async def crowd():
        solvers, solved = server.hall.solvers.questions, threading.Event()
        hard = [asyncio.create_task(solvers.run(Payer("a"), solved.wait)) for _ in range(50)]
        await asyncio.sleep(0)
        try:
            return await asyncio.wait_for(solvers.run(Payer("b"), lambda: "answered"), 60)
        finally:
            solved.set()
            await asyncio.gather(*hard)

    assert server.run(crowd()) == "answered"


def test_an_idle_room_leaves_memory_and_comes_back(server):
    server.add(SHARED)
    server.wait(int(IDLE))
    assert server.hall.rooms == {}
    assert server.run(server.hall.find("k7q f2m")).room == SHARED
