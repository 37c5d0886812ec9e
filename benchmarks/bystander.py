"""What heavy work does to everyone else: `python -m benchmarks.bystander`. For Linux.

It times one table's moves on a quiet server and beside thirty rooms of three experts, and it
measures the memory of all the server's processes while they read three huge photos.
"""

import argparse
import asyncio
import io
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median

from PIL import Image

from benchmarks.rooms import MEGABYTES, Seat, megabytes, open_room, scratch, sit
from tests.api.client import Script
from tests.browser.driver import Server

SLOWER = 3  # the target
BUSY_ROOMS = 30
_ids = count()


async def send(seat: Seat, **command: object) -> float:
    """The milliseconds until its answer."""
    began = time.perf_counter()
    await seat.socket.send(json.dumps({"id": str(next(_ids)), **command}))
    assert "error" not in (answer := await seat.answers.get()), answer
    return (time.perf_counter() - began) * 1000


async def time_moves(server: Server, seconds: int) -> float:
    """The median of a table of two people, who drop a tile and then draw."""
    times, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        seats = [await sit(script) for script in await asyncio.to_thread(open_room, server, 0)]
        listening = [asyncio.create_task(seat.listen()) for seat in seats]
        while seats[0].view["stock_size"] > 40 and time.perf_counter() < end:
            board = (seat := seats[seats[0].view["turn"]]).view["board"]
            for command in ({"kind": "lay", "layout": [board["held"][:1]]}, {"kind": "draw"}):
                times.append(await send(seat, **command))
                await asyncio.sleep(0.1)
        for task in listening:
            task.cancel()
    return median(times)


async def keep_experts_busy(server: Server, number: int, turns: list[int]) -> None:
    """One person who always draws, from an address of their own."""
    while True:
        script = Script(server.url)
        script.http.headers["X-Forwarded-For"] = f"192.0.2.{number + 1}"
        await asyncio.to_thread(script.create, "human", *["expert"] * 3, rules="rummikub")
        socket = (await sit(script)).socket
        await socket.send(json.dumps({"id": "start", "kind": "start"}))
        async for text in socket:
            turns += [1] * ("replay" in (message := json.loads(text)))
            view = message.get("view")
            if view and view["status"] != "playing":
                break
            if view and view["turn"] == 0:
                kind = "draw" if view["stock_size"] else "pass"
                await socket.send(json.dumps({"id": view["at"], "kind": kind}))
        await socket.close()


async def beside_experts(server: Server, seconds: int) -> bool:
    turns: list[int] = []
    first = asyncio.create_task(keep_experts_busy(server, BUSY_ROOMS, turns))
    while len(turns) < 30:  # until the workers have loaded the solver
        await asyncio.sleep(0.5)
    first.cancel()
    await asyncio.sleep(5)
    quiet = await time_moves(server, seconds)
    busy = [asyncio.create_task(keep_experts_busy(server, n, turns)) for n in range(BUSY_ROOMS)]
    await asyncio.sleep(5)
    turns.clear()
    loaded = await time_moves(server, seconds)
    assert not any(task.done() for task in busy)
    for task in busy:
        task.cancel()
    print(
        f"a bystander's move: median {quiet:.1f} ms when quiet, and {loaded:.1f} ms beside "
        f"{len(turns) / seconds:.0f} experts' turns a second: {loaded / quiet:.1f} times"
    )
    return loaded <= SLOWER * quiet


def with_huge_photos(server: Server) -> bool:
    """48 megapixels each, three at a time."""
    import pillow_heif

    pillow_heif.register_heif_opener()
    picture, peaks = Image.radial_gradient("L").resize((8000, 6000)).convert("RGB"), []
    print(f"before the photos: {megabytes(server):.0f} MB")
    for kind in ("WEBP", "PNG", "JPEG", "HEIF"):
        options = {"enc_params": {"preset": "ultrafast"}} if kind == "HEIF" else {"method": 0}
        picture.save(file := io.BytesIO(), kind, **options)
        with ThreadPoolExecutor(3) as pool:
            post = Script(server.url).send
            posts = [pool.submit(post, "POST", "photos", data=file.getvalue()) for _ in range(3)]
            peak = 0.0
            while not all(each.done() for each in posts):
                peak = max(peak, megabytes(server))
                time.sleep(0.01)
        assert all("No tiles" in each.result().text for each in posts), posts[0].result().text
        print(f"three {kind} photos: {peak:.0f} MB at the most")
        peaks.append(peak)
    return max(peaks) < MEGABYTES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30)
    seconds = parser.parse_args().seconds
    with scratch() as home, Server(home, command=("serve",)) as server:
        met = asyncio.run(beside_experts(server, seconds))
        return int(not (with_huge_photos(server) and met))


if __name__ == "__main__":
    sys.exit(main())
