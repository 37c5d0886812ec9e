"""The errors a user can meet, and helpers that keep their messages short and safe."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from analyzer.language import say


class RummyError(Exception):
    """Any error whose message is meant for the user."""


class InputError(RummyError, ValueError):
    """Text, a file or a setting that cannot be read or cannot be."""

    place = ""  # the outermost key, field or file that it is about
    problem = ""  # the message without that place


class BrokenTableError(InputError):
    """The table's cards cannot all be laid in melds."""


class IllegalPlayError(RummyError):
    """A well-formed move that the rules forbid."""


class SolverError(RummyError):
    """The solver failed. This never means "no play"."""


class OutOfTimeError(SolverError):
    def __init__(self, message: str = "") -> None:
        super().__init__(message or say("the time limit came before this was proved"))


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot steer a terminal."""
    if text.isprintable():
        return text  # a message keeps its key
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quote(value: object, limit: int = 60) -> str:
    """A user's value as it appears in a message."""
    if isinstance(value, list | tuple | dict):
        return say("a table of keys") if isinstance(value, dict) else say("a list")
    if isinstance(value, int) and value.bit_length() > 64:
        return say("a huge number")
    if value is None:
        return say("an empty value")
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f'"{printable(text[:limit])}{"..." if len(text) > limit else ""}"'


def unknown(what: str, word: object, known: Iterable[str]) -> InputError:
    """The error for a misspelt word, naming the nearest known one."""
    names = list(known)
    typed = str(word)[:60].lower()
    nearest = get_close_matches(typed, names, n=1, cutoff=0)[0]
    values = {"what": what, "word": quote(word), "nearest": nearest, "known": ", ".join(names)}
    if get_close_matches(typed, [nearest], cutoff=0.75):
        return InputError(
            say('unknown {what} {word}; did you mean "{nearest}"? (known: {known})', **values)
        )
    return InputError(say('unknown {what} {word}; the nearest of {known} is "{nearest}"', **values))


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place, if there is one, in front of any input error raised inside."""
    try:
        yield
    except InputError as error:
        if not place:
            raise
        kind = BrokenTableError if isinstance(error, BrokenTableError) else InputError
        placed = kind(say("{place}: {problem}", place=place, problem=str(error)))
        placed.place, placed.problem = place, str(error)
        raise placed from None
