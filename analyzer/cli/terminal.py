"""What every command needs of the terminal: errors, progress and a console without Unicode."""

import argparse
import codecs
import glob
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from analyzer.language import ENGLISH, say, translate_all
from analyzer.model.errors import InputError, printable
from analyzer.model.language_choice import read_language
from analyzer.model.values import read_number

T = TypeVar("T")
_SUITS = str.maketrans("♣♦♥♠", "cdhs")  # the notation's letters
_language = ENGLISH


def use_language(code: str) -> None:
    """Set the language of all that this command prints."""
    global _language
    _language = read_language(code) if code != ENGLISH else code


def output_language() -> str:
    return _language


def translated(text: T) -> T:
    """A message, or JSON with messages in it, in the language of `--lang`."""
    return translate_all(text, _language)


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end].translate(_SUITS)) or "?", error.end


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
    print(printable(translated(message)), file=sys.stderr, flush=True)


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

    columns = (translated(label), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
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
            count = say("{done} of {total}", done=done, total=total) if total else done
            complain(say("{task}: {count}", task=label, count=count))

    return advance
