"""Compiling the sweep's two searches, and keeping the result on disk.

Numba is imported only when it is needed, since that takes half a second.
"""

import hashlib
import os
import platform
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from analyzer.model import cards
from analyzer.solver.sweep.marks import Tidy

# table, hand, game, opening, fewest, enough: see `search.most_cards`
Kernel = Callable[[bytes | bytearray, bytes, int, int, int, int], int]
# table, hand, game, most, wholes, staying, limit, values: see `tidiest.tidiest`
Tidiest = Callable[[bytes, bytes, int, int, bytes, int, int, bytes], Tidy]

SEARCHES = 2  # the count, and then the tidiest play

# The cache is written by then, and a tidy exit would only take time.
_FILL_AND_QUIT = f"import os; from {__name__} import fill_cache; fill_cache(); os._exit(0)"


def cache_folder() -> Path | None:
    """A writable folder for exactly this source and compiler. numba would watch only one file."""
    # A one-off `solve` should not wait for these imports.
    from importlib.metadata import PackageNotFoundError, version

    from platformdirs import user_cache_path

    sources = [*sorted(Path(__file__).parent.glob("*.py")), Path(cards.__file__)]
    try:
        digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources))
        compiler = [sys.version, platform.machine(), *map(version, ("numba", "llvmlite"))]
        digest.update(f"{__file__} {compiler}".encode(errors="replace"))
        base = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("rummy-analyzer", False)
        folder = Path(base, f"sweep-{digest.hexdigest()[:16]}")
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, PackageNotFoundError):
        return None
    return folder


def searches_in(folder: Path) -> int:
    """How many are compiled. Numba gives each one's file its name once it is whole."""
    return len([*folder.rglob("*.nbc")])


def fill_cache() -> None:
    """The page's processes all start at once, so the first compiles and the others wait for it."""
    from filelock import FileLock

    if folder := cache_folder():
        with FileLock(folder / "lock"):
            if searches_in(folder) < SEARCHES:
                compile_count(folder)
                compile_tidiest(folder)


def start_filling_cache() -> subprocess.Popen[bytes]:
    """The compiler is mostly Python, so in this process it would slow every other thread."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _FILL_AND_QUIT],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def start_numba() -> None:
    """Do the slow part of reading a search from the cache."""
    from numba.core.compiler_lock import global_compiler_lock
    from numba.core.registry import cpu_target

    with global_compiler_lock:
        cpu_target.target_context.refresh()


@cache
def _workspace() -> Any:
    """The searches' working memory, of which each thread has its own."""
    import numpy as np

    from analyzer.solver.sweep.board import BOARD
    from analyzer.solver.sweep.tidiest import NOTES

    class Workspace(threading.local):
        def __init__(self) -> None:
            self.boards, self.notes = np.zeros(1, BOARD), np.zeros(1, NOTES)
            self.best = self.notes["best"]

    return Workspace()


def compile_count(folder: Path | None) -> Kernel:
    from analyzer.solver.sweep.search import most_cards

    mine = _workspace()
    count = _entry(most_cards, folder, mine.boards, b"", b"", 0, 0, 1, 1)

    def run(
        table: bytes | bytearray, hand: bytes, game: int, opening: int, fewest: int, enough: int
    ) -> int:
        most: int = count(mine.boards, table, hand, game, opening, fewest, enough)
        return most

    return run


def compile_tidiest(folder: Path | None) -> Tidiest:
    from analyzer.solver.sweep.tidiest import tidiest

    mine = _workspace()
    tidy = _entry(tidiest, folder, mine.boards, mine.notes, b"", b"", 0, 1, b"", 0, 0, b"")

    def run(*question: object) -> Tidy:
        cost = tidy(mine.boards, mine.notes, *question)
        chosen, played_count, meanings_count, played, meanings = mine.best.item()
        return Tidy(
            cost, chosen, played[:played_count].tobytes(), meanings[:meanings_count].tobytes()
        )

    return run


def _entry(function: Callable[..., object], folder: Path | None, *example: object) -> Any:
    """The function compiled for arguments like these, or read from the cache."""
    import numba

    from analyzer.solver.sweep.jit import OPTIONS

    config: Any = numba.config
    # The setting is read once, as the function is wrapped, and is the whole process's.
    elsewhere, config.CACHE_DIR = config.CACHE_DIR, str(folder or "")
    try:
        compiled: Any = numba.njit(cache=folder is not None, **OPTIONS)(function)
    finally:
        config.CACHE_DIR = elsewhere
    compiled(*example)
    # There is one signature, so no call need look at the types of its arguments.
    return compiled.get_overload(compiled.signatures[0])
