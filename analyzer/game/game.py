"""A whole game: who sits where, and each round as its deal plus its moves."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from analyzer.game.deal import MAX_SEATS, MIN_SEATS, Deal, deal
from analyzer.game.moves import Move, read_move
from analyzer.game.state import State
from analyzer.game.view import View
from analyzer.model.cards import Card, Table
from analyzer.model.errors import IllegalPlayError, InputError, located, printable
from analyzer.model.position import Position
from analyzer.model.rules import Rules, read_number

HUMAN = "human"
MAX_NAME = 24
MAX_SEED = 2**53 - 1  # the largest whole number that every JSON reader keeps exact


def read_rules(rules: Rules | str, house: Mapping[str, object] | None) -> Rules:
    return Position.parse(rules=rules, house=house).rules


class Seat(NamedTuple):
    name: str
    player: str = HUMAN  # or the name of a computer player


@dataclass(frozen=True, kw_only=True)
class Turn:
    """One finished turn."""

    number: int  # within its round, from 1
    before: State  # just before the move that ended the turn, so after any draws that did not
    move: Move
    after: State

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def position(self) -> Position:
        return self.before.position

    @property
    def table(self) -> Table:
        """The table that the turn left."""
        return self.after.table

    @property
    def played(self) -> tuple[Card, ...]:
        return self.after.history[-1].played

    @property
    def cards_drawn(self) -> int:
        return len(self.before.drawn) + self.after.history[-1].drawn

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """By seat, after the turn."""
        return self.after.hand_sizes


@dataclass(frozen=True, kw_only=True)
class Round:
    deal: Deal
    moves: tuple[Move, ...] = ()
    state: State  # where the moves have led

    @staticmethod
    def dealt(deal: Deal, rules: Rules, seats: int) -> "Round":
        return Round(deal=deal, state=deal.start(rules, seats))

    def after(self, move: Move) -> "Round":
        return Round(deal=self.deal, moves=(*self.moves, move), state=self.state.after(move))

    def turns(self) -> Iterator[Turn]:
        """The finished turns, in order."""
        before, number = self.deal.start(self.state.rules, len(self.state.hands)), 0
        for move in self.moves:
            after = before.after_trusted(move)
            if after.seat != before.seat:
                number += 1
                yield Turn(number=number, before=before, move=move, after=after)
            before = after


@dataclass(frozen=True, kw_only=True)
class Game:
    """A match of `rules.rounds` rounds. Start one with `Game.start`."""

    rules: Rules
    seats: tuple[Seat, ...]
    seed: int  # deals the rounds to come, and seeds the computer players
    rounds: tuple[Round, ...]  # those dealt so far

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
        from analyzer.game.records import read_name  # which imports this module

        with located("seats"):
            if isinstance(seats, str) or not isinstance(seats, Sequence):
                count = read_number(seats, MIN_SEATS, MAX_SEATS)
                seats = [f"Player {number}" for number in range(1, count + 1)]
            named = [Seat(read_name(name)) for name in seats]
        with located("seed"):
            seed = secrets.randbits(48) if seed is None else read_number(seed, -MAX_SEED, MAX_SEED)
        return Game.new(read_rules(rules, house), named, seed)

    @staticmethod
    def load(path: str | PathLike[str]) -> "Game":
        """The game in a record, replayed past the referee."""
        from analyzer.game.records import MAX_BYTES, read_record

        with located(printable(str(path))):
            try:
                with Path(path).open("rb") as file:
                    return read_record(file.read(MAX_BYTES + 1))
            except OSError as error:
                raise InputError(f"cannot be read: {error.strerror}") from None

    def save(self, path: str | PathLike[str]) -> None:
        """Write the record, which shows every hand."""
        from analyzer.game.records import write_record

        try:
            Path(path).write_bytes(write_record(self).encode())
        except OSError as error:
            place = printable(str(path))
            raise InputError(f"{place}: cannot be written: {error.strerror}") from None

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
        return self.state.is_over and len(self.rounds) == self.rules.rounds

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
            raise IllegalPlayError("the match is over")
        if not self.state.is_over:
            raise IllegalPlayError("this round is not over yet")
        return self._with_new_round(dealt)

    def _with_new_round(self, dealt: Deal | None = None) -> "Game":
        seats = len(self.seats)
        dealt = dealt or deal(self.rules, seats, f"{self.seed} {len(self.rounds) + 1}")
        return replace(self, rounds=(*self.rounds, Round.dealt(dealt, self.rules, seats)))
