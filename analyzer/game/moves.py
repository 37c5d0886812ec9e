"""What a player can do, and what the others see of it."""

from typing import Literal, NamedTuple, cast, get_args

from analyzer.language import say
from analyzer.model.cards import Card, Table
from analyzer.model.errors import InputError, unknown
from analyzer.model.notation.reading import WrittenTable, parse_table
from analyzer.model.rules import Rules

# A "timeout" costs one card. A "penalty" is a timeout with the table disturbed, and costs three.
Kind = Literal["play", "draw", "pass", "timeout", "penalty"]


class Move(NamedTuple):
    kind: Kind
    table: Table = ()  # for a play, the whole table after it

    @staticmethod
    def play(table: WrittenTable) -> "Move":
        """The whole table afterwards: melds of cards, or the notation, which the game reads."""
        return Move("play", cast(Table, table))


DRAW = Move("draw")
PASS = Move("pass")
TIMEOUT = Move("timeout")
PENALTY = Move("penalty")


def read_move(move: object, rules: Rules) -> Move:
    """A move from any caller, with its table as tuples of this game's cards."""
    if not isinstance(move, Move):
        raise InputError(
            say("a move must be a Move, and this is of type {type}", type=type(move).__name__)
        )
    if move.kind not in get_args(Kind):
        raise unknown(say("move"), move.kind, get_args(Kind))
    if move.kind != "play":
        return Move(move.kind)
    table: object = move.table
    if isinstance(table, list | tuple) and all(map(_is_cards, table)):
        return Move.play(tuple(map(tuple, table)))
    return Move.play(parse_table(move.table, rules))


def _is_cards(meld: object) -> bool:
    return isinstance(meld, list | tuple) and all(isinstance(card, Card) for card in meld)


class Event(NamedTuple):
    """A move as everyone at the table saw it."""

    seat: int
    kind: Kind
    played: tuple[Card, ...]
    drawn: int  # how many, never which
    table: Table  # after the move
