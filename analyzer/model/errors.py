"""The errors a user can meet, and helpers that keep their messages short and safe."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class RummyError(Exception):
    """Any error whose message is meant for the user."""


class InputError(RummyError, ValueError):
    """Text, a file or a setting that cannot be read or cannot be."""


class IllegalPlayError(RummyError):
    """A well-formed move that the rules forbid."""


class SolverError(RummyError):
    """The solver failed. This never means "no play"."""


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quote(value: object, limit: int = 60) -> str:
    """A user's value as it appears in a message."""
    if isinstance(value, list | tuple | dict):
        return "a table of keys" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if value is None:
        return "an empty value"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f'"{printable(text[:limit])}{"..." if len(text) > limit else ""}"'


def unknown(what: str, word: object, known: Iterable[str]) -> InputError:
    """The error for a misspelt word, naming the nearest known one."""
    names = list(known)
    typed, listed = str(word)[:60].lower(), ", ".join(names)
    nearest = get_close_matches(typed, names, n=1, cutoff=0)[0]
    if get_close_matches(typed, [nearest], cutoff=0.75):
        return InputError(
            f'unknown {what} {quote(word)}; did you mean "{nearest}"? (known: {listed})'
        )
    return InputError(f'unknown {what} {quote(word)}; the nearest of {listed} is "{nearest}"')


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place, if there is one, in front of any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}" if place else str(error)) from None
