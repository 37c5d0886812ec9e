"""Whether moves can be saved, found out by trying."""

import asyncio
import time
from functools import partial

from analyzer.rooms.workers import in_thread
from analyzer.storage.database import Database

_REST = 50  # times as long as a check took, before the whole file is read again


class Health:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, asyncio.Lock()
        self._whole_until = 0.0  # until then, the file is taken to be as whole as it last was

    async def check(self) -> None:
        """Raises `StoreError` while the database is damaged, locked, read-only or out of space."""
        async with self._lock:
            start = time.monotonic()
            every_page = start >= self._whole_until
            await in_thread(partial(self._database.check, every_page=every_page))
            if every_page:
                self._whole_until = start + (time.monotonic() - start) * _REST
