"""A whole game: who sits where, and each round as its deal plus its moves."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from analyzer.game.deal import MAX_SEATS, MIN_SEATS, Deal, deal
from analyzer.game.moves import Move, read_move
from analyzer.game.records import MAX_BYTES, MAX_SEED, Record, record_json, replayed, write_record
from analyzer.game.rounds import Round, ends_match
from analyzer.game.seats import HUMAN, Seat, read_name
from analyzer.game.state import State
from analyzer.game.view import View
from analyzer.language import say
from analyzer.model.errors import IllegalPlayError, InputError, located, printable
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.model.values import read_number


def read_rules(rules: Rules | str, house: Mapping[str, object] | None) -> Rules:
    return Position.parse(rules=rules, house=house).rules


@dataclass(frozen=True, kw_only=True)
class Game(Record):
    """A match of one round or more. Start one with `Game.start`."""

    @staticmethod
    def new(rules: Rules, seats: Sequence[Seat], seed: int, dealt: Deal | None = None) -> "Game":
        return Game(rules=rules, seats=tuple(seats), seed=seed, rounds=())._with_new_round(dealt)

    @staticmethod
    def start(
        seats: int | Sequence[str] = 2,
        *,
        rules: Rules | str = "rummikub",
        house: Mapping[str, object] | None = None,
        seed: int | None = None,
    ) -> "Game":
        """A new game for so many seats, or for these names. Without a seed the deal is random."""
        with located("seats"):
            if isinstance(seats, str) or not isinstance(seats, Sequence):
                count = read_number(seats, MIN_SEATS, MAX_SEATS)
                seats = [say("Player {number}", number=number) for number in range(1, count + 1)]
            named = [Seat(read_name(name)) for name in seats]
        with located("seed"):
            seed = secrets.randbits(48) if seed is None else read_number(seed, -MAX_SEED, MAX_SEED)
        return Game.new(read_rules(rules, house), named, seed)

    @staticmethod
    def load(path: str | PathLike[str]) -> "Game":
        """The game in a record, replayed past the referee."""
        with located(printable(str(path))):
            try:
                with Path(path).open("rb") as file:
                    return read_record(file.read(MAX_BYTES + 1))
            except OSError as error:
                raise InputError(say("cannot be read: {reason}", reason=error.strerror)) from None

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record, which shows every hand."""
        try:
            Path(path).write_bytes(write_record(self).encode())
        except OSError as error:
            place = printable(str(path))
            raise InputError(
                say("{place}: cannot be written: {reason}", place=place, reason=error.strerror)
            ) from None

    def view(self, seat: int | None = None) -> View:
        """What a seat can see; by default the one to move."""
        if seat is None:
            return self.state.view(self.turn)
        with located("seat"):
            return self.state.view(read_number(seat, 0, len(self.seats) - 1))

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self.state.seat

    @property
    def round_is_over(self) -> bool:
        return self.state.is_over

    @property
    def state(self) -> State:
        """Of the latest round."""
        return self.rounds[-1].state

    @property
    def human(self) -> int | None:
        """The first seat that a person has, if any."""
        return next((at for at, seat in enumerate(self.seats) if seat.player == HUMAN), None)

    @property
    def is_over(self) -> bool:
        return ends_match(self.rounds, self.rules)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(map(sum, zip(*(round.state.scores for round in self.rounds), strict=True)))

    @property
    def winner(self) -> int | None:
        """Of the match. None while it goes on, and for a draw."""
        totals = self.totals
        if self.is_over and totals.count(max(totals)) == 1:
            return totals.index(max(totals))
        return None

    def after(self, move: Move) -> "Game":
        """The game after a legal move by the seat whose turn it is."""
        move = read_move(move, self.rules)
        return replace(self, rounds=(*self.rounds[:-1], self.rounds[-1].after(move)))

    def next_round(self, dealt: Deal | None = None) -> "Game":
        """With this deal, or else with the one that the seed gives."""
        if self.is_over:
            raise IllegalPlayError(say("the match is over"))
        if not self.state.is_over:
            raise IllegalPlayError(say("this round is not over yet"))
        return self._with_new_round(dealt)

    def _with_new_round(self, dealt: Deal | None = None) -> "Game":
        seats = len(self.seats)
        dealt = dealt or deal(self.rules, seats, f"{self.seed} {len(self.rounds) + 1}")
        return replace(self, rounds=(*self.rounds, Round.dealt(dealt, self.rules, seats)))


def read_record(data: str | bytes, *, trusted: bool = False) -> Game:
    """The game in a record. Raises `InputError` if it is damaged or holds an illegal move.

    `trusted` is for records that have been read or played here before. It spares the solver
    from proving again that each draw was allowed; the plays are refereed all the same.
    """
    return game_of(record_json(data), trusted=trusted)


def game_of(record: object, *, trusted: bool = False) -> Game:
    """`read_record`, from the value of the JSON."""
    return Game(**vars(replayed(record, trusted)))
