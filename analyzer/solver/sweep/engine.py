"""The compiled sweep: getting it ready in the background, and who waits for that."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import Popen
from typing import TypeVar

from analyzer.solver.sweep import compiling
from analyzer.solver.sweep.compiling import SEARCHES, Kernel, Tidiest, cache_folder, searches_in

Search = TypeVar("Search")

_kernel: Kernel | None = None
_tidiest: Tidiest | None = None
_warm_up: threading.Thread | None = None
_nobody_waits = False
_loading = threading.Lock()
_starting = threading.Lock()


def kernel() -> Kernel | None:
    """The sweep that counts, read from the cache if need be.

    It is None while the sweep is compiled in the background, which this starts after a new install.
    It is None for good where numba's compiler is switched off. CP-SAT then answers.
    """
    if _kernel is None and not _switched_off():
        if _warm_up is None and _is_uncompiled():
            _start()
        if not (_warm_up and _warm_up.is_alive()):
            _load()
    return _kernel


def wait_for_sweep() -> None:
    """For work that would come out otherwise without it, such as a seeded game of the expert.

    It does not wait in a process that has called `warm_up_in_background`.
    """
    if _tidiest is None:
        kernel()
        if not _nobody_waits:
            _finish_warm_up()


def loaded_kernel() -> Kernel | None:
    """The sweep that counts, if it is ready. Asking loads nothing."""
    return _kernel


def loaded_tidiest() -> Tidiest | None:
    """Likewise the sweep that keeps melds whole. It is compiled second."""
    return _tidiest


def warm_up_in_background() -> None:
    """Get the sweep ready without making anyone wait. Calling it again does nothing."""
    global _nobody_waits
    _nobody_waits = True
    _start()


def start_if_new() -> bool:
    """After a new install, compile in the background and give True. Nothing then waits for it.

    Otherwise it does nothing, and `kernel` loads the sweep when it is first needed.
    """
    if _kernel is None and (_warm_up or _is_uncompiled()):
        warm_up_in_background()
    return is_warming_up()


def is_warming_up() -> bool:
    """Whether this process goes on without the sweep until it is ready."""
    return _nobody_waits and _kernel is None and _warm_up is not None


def _is_uncompiled() -> bool:
    folder = cache_folder()
    return folder is not None and searches_in(folder) < SEARCHES


def _switched_off() -> bool:
    """As numba reads it: any whole number but 0."""
    with suppress(ValueError):
        return bool(int(os.environ.get("NUMBA_DISABLE_JIT", "0")))
    return False


def _start() -> None:
    global _warm_up
    with _starting:
        if _kernel is None and _warm_up is None and not _switched_off():
            compiler = None
            if _is_uncompiled():  # not left to the thread, which a short command may outrun
                with suppress(OSError):  # then `_load` compiles here after all
                    compiler = compiling.start_filling_cache()
            thread = threading.Thread(None, _warm, "sweep warm-up", [compiler], daemon=True)
            thread.start()
            _warm_up = thread
            if sys.platform != "win32":  # a forked child would wait for ever on the thread's locks
                os.register_at_fork(before=_finish_warm_up)


def _finish_warm_up() -> None:
    if _warm_up:
        _warm_up.join()


def _warm(compiler: Popen[bytes] | None) -> None:
    """The count is loaded as soon as the other process has compiled it."""
    global _kernel
    if compiler:
        with compiler:
            compiling.start_numba()
            folder = cache_folder()
            while folder and compiler.poll() is None and not searches_in(folder):
                time.sleep(0.1)
            _kernel = _from_cache(compiling.compile_count)
    _load()


def _load() -> None:
    global _kernel, _tidiest
    with _loading:
        _kernel = _kernel or _from_cache(compiling.compile_count)
        _tidiest = _tidiest or _from_cache(compiling.compile_tidiest)


def _from_cache(compile_search: Callable[[Path | None], Search]) -> Search:
    """A search, which is compiled here if the cache does not have it."""
    if folder := cache_folder():
        try:
            return compile_search(folder)
        except Exception:  # a damaged cache can raise anything; a real fault comes again below
            shutil.rmtree(folder, ignore_errors=True)
    return compile_search(None)
