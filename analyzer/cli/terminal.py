"""What every command needs of the terminal: errors, progress and a console without Unicode."""

import argparse
import codecs
import glob
import io
import os
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from analyzer.model.errors import InputError, printable
from analyzer.model.rules import read_number

_PLAIN = {"♣": "c", "♦": "d", "♥": "h", "♠": "s", "–": "-", "—": "-", "·": "-", "…": "..."}


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = (
        _PLAIN.get(c) or unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode() or "?"
        for c in error.object[error.start : error.end]
    )
    return "".join(letters), error.end


def prepare_streams() -> None:
    """Where the console has no ♥, write the notation's h instead."""
    codecs.register_error("rummy-plain", _spell_plainly)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="rummy-plain")


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def expanded(paths: list[str]) -> list[str]:
    """Windows' shells leave `*.toml` to the program."""
    found = ([] if os.path.lexists(p) else sorted(glob.glob(p)) for p in paths)  # noqa: PTH207
    return [name for path, names in zip(paths, found, strict=True) for name in names or [path]]


def number_between(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for a whole number."""

    def read(text: str) -> int:
        try:
            return read_number(text, low, high)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return read


@contextmanager
def progress(total: int | None, label: str) -> Iterator[Callable[[], None]]:
    """Show progress on stderr: a bar on a terminal, or else a line every few seconds."""
    if not sys.stderr.isatty():
        yield _progress_lines(total, label)
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = (label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    # Results that go to the same terminal are printed above the bar; piped ones are left alone.
    with Progress(
        *columns,
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)


def _progress_lines(total: int | None, label: str) -> Callable[[], None]:
    done, shown = 0, time.monotonic()

    def advance() -> None:
        nonlocal done, shown
        done += 1
        if time.monotonic() - shown > 5:
            shown = time.monotonic()
            complain(f"{label}: {done}{f' of {total}' if total else ''}")

    return advance
