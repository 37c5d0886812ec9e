"""Who sits at a table."""

from typing import NamedTuple

from analyzer.language import say
from analyzer.model.errors import InputError, quote

HUMAN = "human"
MAX_NAME = 24


class Seat(NamedTuple):
    name: str
    player: str = HUMAN  # or the name of a computer player


def read_name(written: object) -> str:
    """A player's name, on one line."""
    if not isinstance(written, str):
        raise InputError(say("expected text, not {word}", word=quote(written)))
    name = " ".join(written.split())
    # The joiner is not printable by itself, but emoji and several scripts need it.
    if not 1 <= len(name) <= MAX_NAME or not name.translate({0x200C: "", 0x200D: ""}).isprintable():
        raise InputError(
            say(
                "{word} is not a name; use 1 to {most} visible characters",
                word=quote(written),
                most=MAX_NAME,
            )
        )
    return name
