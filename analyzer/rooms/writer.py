"""Saving off the event loop. What piles up during one commit goes into the next together."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from analyzer.rooms.store import Store
from analyzer.rooms.updates import Update
from analyzer.rooms.workers import guarded


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Update, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None

    async def save(self, update: Update) -> bool:
        """`Store.save`, for one update. It returns once that is on disk."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((update, saved))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return bool(await saved)

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            save = partial(self._store.save, [update for update, _ in batch])
            work = loop.run_in_executor(self._thread, guarded, save)
            await asyncio.wait([work])
            for at, (_, saved) in enumerate(batch):
                if saved.done():
                    continue
                if error := work.exception():
                    saved.set_exception(error)
                else:
                    saved.set_result(work.result()[at])

    def close(self) -> None:
        self._thread.shutdown()
        self._store.close()
