"""Reading strangers' photos one at a time, each in a new process with capped memory."""

import asyncio
import base64
import sys
from functools import partial
from typing import Any

from analyzer.language import say
from analyzer.model.errors import InputError
from analyzer.model.rules import Rules
from analyzer.photo.reading import nothing_found, read_picture
from analyzer.rooms.refusals import sentence
from analyzer.rooms.workers import Worker, WorkerDiedError, run_in

MOST_MEMORY = 450 * 2**20  # bytes
_PATIENCE = 120.0  # seconds for one photo
_IDLE = 60.0  # seconds without a photo before the process that waits for the next one ends


class PhotoReader:
    def __init__(self) -> None:
        self.worker = Worker(1, _confine)
        self._turn = asyncio.Lock()
        self._closing: asyncio.TimerHandle | None = None

    async def read(self, data: bytes, rules: Rules, with_preview: bool) -> dict[str, Any]:
        """The answer of `POST /api/photos`. Raises `InputError`."""
        async with self._turn:
            if self._closing:
                self._closing.cancel()
            try:
                reading = run_in(self.worker, partial(_read, data, rules, with_preview))
                return await asyncio.wait_for(reading, _PATIENCE)
            except (WorkerDiedError, TimeoutError):
                raise InputError(say("this photo could not be read; try a smaller one")) from None
            finally:
                self.close()
                self.worker.start()  # a table's photo is often followed by a rack's
                self._closing = asyncio.get_running_loop().call_later(_IDLE, self.close)

    def close(self) -> None:
        self.worker.shutdown(wait=False)


def _confine() -> None:
    if sys.platform == "linux":  # no other system enforces it
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        most = MOST_MEMORY if hard == resource.RLIM_INFINITY else min(hard, MOST_MEMORY)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
    import cv2

    import analyzer.photo.pictures  # noqa: F401

    cv2.setNumThreads(2)  # each thread's stack counts against the cap


def _read(data: bytes, rules: Rules, with_preview: bool) -> dict[str, Any]:
    from analyzer.photo.pictures import as_jpeg, open_picture

    reading = read_picture(picture := open_picture(data), rules)
    if not reading.tiles:
        raise InputError(nothing_found(rules.pieces))
    preview = base64.b64encode(as_jpeg(picture)).decode() if with_preview else None
    rows = [[seen._asdict() | {"tile": str(seen.tile)} for seen in row] for row in reading.rows]
    return {
        "rows": rows,
        "preview": preview,
        "warning": reading.warning and sentence(reading.warning),
    }
