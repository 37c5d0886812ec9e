"""Compiling the sweep, keeping the result on disk, and doing so in the background.

Numba is imported only when it is needed, since that takes half a second.
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from analyzer.model import cards
from analyzer.solver.sweep.marks import Tidy

# table, hand, game, opening, fewest, enough: see `search.most_cards`
Kernel = Callable[[bytes, bytes, int, int, int, int], int]
# table, hand, game, most, wholes, staying, limit, values: see `tidiest.tidiest`
Tidiest = Callable[[bytes, bytes, int, int, bytes, int, int, bytes], Tidy]

# The cache is written by then, and a tidy exit would keep the expert waiting.
_COMPILE_AND_QUIT = f"import os; from {__name__} import kernel; kernel(); os._exit(0)"

_kernel: Kernel | None = None
_tidiest: Tidiest  # set before `_kernel` is
_warm_up: threading.Thread | None = None
_loading = threading.Lock()
_starting = threading.Lock()


def kernel() -> Kernel | None:
    """The compiled sweep, loaded or compiled if need be; None while a warm-up is still at it.

    It is None for good where numba's compiler is switched off, and CP-SAT then answers.
    """
    if _kernel is None and not _switched_off() and not (_warm_up and _warm_up.is_alive()):
        _load()
    return _kernel


def loaded_kernel() -> Kernel | None:
    """The compiled sweep if it is ready. Asking loads nothing."""
    return _kernel


def loaded_tidiest() -> Tidiest:
    """The sweep that keeps melds whole. It is ready whenever `loaded_kernel` is."""
    return _tidiest


def warm_up_in_background() -> None:
    """Get the sweep ready without making anyone wait. Calling it again does nothing."""
    global _warm_up
    with _starting:
        if _kernel is None and _warm_up is None and not _switched_off():
            _warm_up = threading.Thread(target=_warm, name="sweep warm-up", daemon=True)
            _warm_up.start()


def start_if_new() -> bool:
    """After a new install, compile in the background and give True. Nothing then waits for it.

    Otherwise it does nothing, and `kernel` loads the sweep when it is first needed.
    """
    if _kernel is None and _warm_up is None and _is_uncompiled():
        warm_up_in_background()
    return _kernel is None and _warm_up is not None


def _is_uncompiled() -> bool:
    folder = _cache_folder()
    return folder is not None and len([*folder.rglob("*.nbc")]) < 2  # one for each entry


def _switched_off() -> bool:
    """As numba reads it: any whole number but 0."""
    with suppress(ValueError):
        return bool(int(os.environ.get("NUMBA_DISABLE_JIT", "0")))
    return False


def _warm() -> None:
    if _is_uncompiled():
        _fill_cache_in_another_process()
    _load()


def _fill_cache_in_another_process() -> None:
    """The compiler is mostly Python, so in this process it would slow every other thread."""
    with (
        suppress(OSError),  # then `_load` compiles here after all
        subprocess.Popen(
            [sys.executable, "-P", "-c", _COMPILE_AND_QUIT],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ),
    ):
        # Meanwhile, do the slow part of loading the result.
        from numba.core.compiler_lock import global_compiler_lock
        from numba.core.registry import cpu_target

        with global_compiler_lock:
            cpu_target.target_context.refresh()


def _load() -> None:
    global _kernel, _tidiest
    with _loading:
        if _kernel is not None:
            return
        if folder := _cache_folder():
            try:
                _tidiest, _kernel = _compile(folder)
                return
            except Exception:  # a damaged cache can raise anything; a real fault comes again below
                shutil.rmtree(folder, ignore_errors=True)
        _tidiest, _kernel = _compile(None)


def _cache_folder() -> Path | None:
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


def _compile(folder: Path | None) -> tuple[Tidiest, Kernel]:
    import numpy as np

    from analyzer.solver.sweep.board import BOARD
    from analyzer.solver.sweep.search import most_cards
    from analyzer.solver.sweep.tidiest import NOTES, tidiest

    class Workspace(threading.local):
        def __init__(self) -> None:
            self.boards, self.notes = np.zeros(1, BOARD), np.zeros(1, NOTES)
            self.best = self.notes["best"]

    mine = Workspace()
    count = _entry(most_cards, folder, mine.boards, b"", b"", 0, 0, 1, 1)
    tidy = _entry(tidiest, folder, mine.boards, mine.notes, b"", b"", 0, 1, b"", 0, 0, b"")

    def run(table: bytes, hand: bytes, game: int, opening: int, fewest: int, enough: int) -> int:
        most: int = count(mine.boards, table, hand, game, opening, fewest, enough)
        return most

    def run_tidiest(*question: object) -> Tidy:
        cost = tidy(mine.boards, mine.notes, *question)
        chosen, played_count, meanings_count, played, meanings = mine.best.item()
        return Tidy(
            cost, chosen, played[:played_count].tobytes(), meanings[:meanings_count].tobytes()
        )

    return run_tidiest, run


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
