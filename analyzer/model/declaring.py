"""What is declared about a house rule."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal, NamedTuple

from analyzer.language import Message, say
from analyzer.model.errors import InputError
from analyzer.model.values import means_off, read_choice, read_number, read_switch

# CP-SAT with the referee; the sweep for a turn; and the sweep for an opening.
Engine = Literal["solver", "swept turns", "swept openings"]
SOLVER: Engine = "solver"
TURNS: Engine = "swept turns"
OPENINGS: Engine = "swept openings"
EVERY_ENGINE = frozenset({SOLVER, TURNS, OPENINGS})


class Group(Enum):
    """The headings of the form."""

    JOKERS = say("Jokers")
    MELDS = say("Melds (runs and sets)")
    OPENING = say("Opening")
    TURN = say("A turn")
    DEAL = say("The deal")
    SCORING = say("Scoring")


class Conflict(NamedTuple):
    """It is looked for only where its own rule is not at its default."""

    other: str  # the key of another rule
    arises: Callable[[Any], object]  # given the `Rules`
    why: Message


class ConflictError(InputError):
    def __init__(self, key: str, other: str, why: str) -> None:
        super().__init__(say_conflict(key, other, why))
        self.keys, self.why = (key, other), why

    def __reduce__(self) -> tuple[type["ConflictError"], tuple[str, str, str]]:
        return type(self), (*self.keys, self.why)


def say_conflict(first: str, second: str, why: str) -> Message:
    return say("{first} and {second} conflict: {why}", first=first, second=second, why=why)


@dataclass(frozen=True)
class Rule:
    default: object  # every engine knows this value; None means that the rule can be off
    group: Group | None  # None: the form has it elsewhere
    label: str
    example: str
    values: range | Mapping[str, str] | type[bool]  # a choice's values come with their words
    engines: Collection[Engine]  # that know all its other values
    conflicts: Sequence[Conflict] = ()
    of_tiles: bool = False  # a game of cards cannot change it
    swept: Collection[object] = ()  # more values that the sweep knows

    def read(self, value: object) -> int | bool | str | None:
        if isinstance(self.values, Mapping):
            return read_choice(value, tuple(self.values))
        if not isinstance(self.values, range):
            return read_switch(value)
        if self.default is None and means_off(value):
            return None
        return read_number(value, self.values[0], self.values[-1])

    def engines_for(self, value: object) -> Collection[Engine]:
        return {*self.engines, TURNS, OPENINGS} if value in self.swept else self.engines


def rule(default: object, *facts: Any, **more: Any) -> Any:
    """A field of `Rules`. It takes the arguments of `Rule`."""
    return field(default=default, metadata={"rule": Rule(default, *facts, **more)})
