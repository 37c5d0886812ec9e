"""Many rooms at once: `python -m benchmarks.rooms`.

The load comes from this process, so it shares the machine with the server.
"""

import argparse
import asyncio
import json
import os
import re
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from analyzer.rooms.store import Store
from tests.api.client import Script
from tests.browser.driver import Server

P95, MEGABYTES = 100, 1000  # the targets
Json = dict[str, Any]


@dataclass
class Seat:
    socket: ClientConnection
    view: Json
    arrivals: dict[int, float] = field(default_factory=dict)  # by version
    answers: asyncio.Queue[Json] = field(default_factory=asyncio.Queue)

    async def listen(self) -> None:
        async for text in self.socket:
            now, message = time.perf_counter(), json.loads(text)
            if "view" in message:
                self.view = message["view"]
                self.arrivals.setdefault(self.view["version"], now)
            if "done" in message:
                self.answers.put_nowait(message)


def open_room(server: Server, number: int, *computers: str) -> list[Script]:
    """Each hundred rooms come from another address, as through a proxy."""
    ada, ben = scripts = [Script(server.url), Script(server.url)]
    for script in scripts:
        script.http.headers["X-Forwarded-For"] = f"192.0.2.{number // 100}"
    ben.join(ada.create("human", "human", *computers, rules="rummikub").room)
    ada.command("start")
    for script in scripts:
        script.http.close()
    return scripts


async def sit(script: Script) -> Seat:
    socket = await connect(
        f"{script.url.replace('http', 'ws')}/api/rooms/{script.room}/socket",
        additional_headers={"X-Forwarded-For": script.http.headers["X-Forwarded-For"]},
        proxy=None,
        ping_interval=None,
    )
    await socket.send(json.dumps({"token": script.token}))
    return Seat(socket, json.loads(await socket.recv())["view"])


def next_command(seats: list[Seat], drops: float, random: Random) -> tuple[Seat, Json]:
    """A share of `drops` move a tile. The rest end a turn, one in four by the solver's play."""
    view = max((seat.view for seat in seats), key=lambda view: view["version"])
    if view["status"] == "round_over":
        return seats[view["host"]], {"kind": "next_round"}
    if view["status"] != "playing" or view["turn"] >= len(seats):
        return seats[0], {"kind": "sort", "order": []}
    seat = seats[view["turn"]]
    board = seat.view["board"]
    if board["fault"] is None:
        return seat, {"kind": "end"}
    if random.random() < drops:
        return seat, {"kind": "lay", "layout": [*board["home"], [random.choice(board["held"])]]}
    if random.random() < 0.25:
        return seat, {"kind": "best"}
    return seat, {"kind": "draw" if view["stock_size"] else "pass"}


async def play(seats: list[Seat], number: int, seconds: int, drops: float) -> list[float | None]:
    """Milliseconds from each command to the other seat's view; None for one that was lost."""
    random, sent = Random(number), []
    start = time.perf_counter() + random.random()
    for second in range(seconds):
        await asyncio.sleep(start + second - time.perf_counter())
        seat, command = next_command(seats, drops, random)
        began = time.perf_counter()
        await seat.socket.send(json.dumps({"id": f"{start} {second}", **command}))
        version = (await seat.answers.get()).get("view", {}).get("version")
        sent.append((seats[seat is seats[0]], version, began))
    await asyncio.sleep(2)
    return [
        (other.arrivals[version] - began) * 1000 if version in other.arrivals else None
        for other, version, began in sent
    ]


def processes(server: Server) -> list[Path]:
    """The folders in /proc of the server and its workers."""
    own = Path(f"/proc/{server.process.pid}")
    found = [own]
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it has just ended
            found += [stat.parent] * (stat.read_text().rpartition(")")[2].split()[1] == own.name)
    return found


def cpu_seconds(server: Server) -> float:
    stats = [(each / "stat").read_text().rpartition(")")[2].split() for each in processes(server)]
    return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")


def megabytes(server: Server) -> float:
    """In use now. Pages that the processes share, such as their libraries', count once."""
    kilobytes = 0
    for each in processes(server):
        with suppress(OSError):
            kilobytes += sum(
                map(int, re.findall(r"Pss:\s*(\d+)", (each / "smaps_rollup").read_text())[:1])
            )
    return kilobytes * 1024 / 1e6


async def load(server: Server, rooms: int, idle: int, seconds: int) -> bool:
    """One room in ten has an expert, and there every command ends a turn."""
    tables, listening = [], []
    for number in range(rooms + idle):
        expert = number < rooms and number % 10 == 0
        scripts = await asyncio.to_thread(open_room, server, number, *["expert"] * expert)
        tables.append([await sit(script) for script in scripts[: 2 if number < rooms else 1]])
        listening += [asyncio.create_task(seat.listen()) for seat in tables[-1]]
    plays = (play(t, n, seconds, 0.75 if n % 10 else 0) for n, t in enumerate(tables[:rooms]))
    worked, others = cpu_seconds(server), os.getloadavg()[0]
    results = [time for room in await asyncio.gather(*plays) for time in room]
    cores = (cpu_seconds(server) - worked) / seconds
    memory = megabytes(server)
    server.kill()
    await asyncio.gather(*listening, return_exceptions=True)
    views, store = [table[0].view for table in tables[:rooms]], Store(server.home)
    lost = results.count(None) + sum(store.load(v["room"]).version < v["version"] for v in views)
    times = [time for time in results if time is not None]
    p95 = quantiles(times, n=20)[-1]
    print(
        f"{rooms:5} rooms, {idle:5} idle: median {median(times):5.1f} ms, p95 {p95:6.1f} ms, "
        f"{memory:.0f} MB, {cores:.2f} cores, {lost} of {len(results)} lost "
        f"(load average before: {others:.1f})",
        flush=True,
    )
    return p95 < P95 and memory < MEGABYTES and not lost


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def holds(rooms: int, idle: int, seconds: int) -> bool:
    with scratch() as home, Server(home, command=("serve",)) as server:
        return asyncio.run(load(server, rooms, idle, seconds))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--only", choices=("load", "idle", "break"))
    args = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    met = True
    if args.only in (None, "load"):
        met &= holds(200, 0, args.seconds)
    if args.only in (None, "idle"):
        holds(200, 2000, args.seconds)
    if args.only in (None, "break"):
        all(holds(rooms, 0, args.seconds // 2) for rooms in range(300, 1600, 100))
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
