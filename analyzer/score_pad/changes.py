"""What can be done to an evening. Doing it twice is like doing it once.

Any of them may raise `InputError`.
"""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct, structs

from analyzer.game.seats import read_name
from analyzer.language import say
from analyzer.model.cards import Card, in_order
from analyzer.model.errors import InputError, located, quote
from analyzer.model.notation.reading import format_cards, parse_cards
from analyzer.model.position import check_copies
from analyzer.model.rules import Rules
from analyzer.model.values import read_number
from analyzer.puzzles.links import format_house, from_query
from analyzer.score_pad.evening import Evening, PadRound, Rack

MOST_NAMES, MOST_ROUNDS, MOST_POINTS = 8, 100, 9999
Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


class Start(Struct, tag="start", tag_field="do"):
    """Begin an evening."""

    names: list[str]
    rules: str
    house: str = ""

    def evening(self, id: str, now: float) -> Evening:
        rules = rules_named(self.rules, self.house)
        return Evening(id, now, _read_names(self.names), rules.name, format_house(rules.house))


class Rename(Struct, tag="rename", tag_field="do"):
    """Correct the names. Each player keeps their seat."""

    names: list[str]

    def on(self, evening: Evening) -> Evening:
        if len(self.names) != len(evening.names):
            raise InputError(say("every player needs a name; for other players, start an evening"))
        return structs.replace(evening, names=_read_names(self.names))


class Score(Struct, tag="score", tag_field="do"):
    """Add a round, or correct the one with this id. `went_out` is null for a blocked round.

    Each rack is its cards, or their total.
    """

    round: Id
    went_out: int | None
    racks: list[str | int]

    def on(self, evening: Evening) -> Evening:
        rounds = {round.id: round for round in evening.rounds} | {self.round: self._read(evening)}
        if len(rounds) > MOST_ROUNDS:
            raise InputError(
                say("an evening has up to {most} rounds; start a new one", most=MOST_ROUNDS)
            )
        return structs.replace(evening, rounds=tuple(rounds.values()))

    def _read(self, evening: Evening) -> PadRound:
        rules, seats = rules_named(evening.rules, evening.house), range(len(evening.names))
        if len(self.racks) != len(seats) or self.went_out not in (None, *seats):
            raise InputError(say("a round needs one rack for each player of the evening"))
        racks, held = [], list[Card]()
        for seat, written in enumerate(self.racks):
            with located(evening.names[seat]):
                if seat == self.went_out:
                    racks.append(Rack())
                elif isinstance(written, int):
                    racks.append(Rack(read_number(written, 0, MOST_POINTS)))
                elif cards := in_order(parse_cards(written, rules)):
                    racks.append(Rack(rules.hand_value(cards), format_cards(cards)))
                    held += cards
                else:
                    raise InputError(say("enter what is left, or its total"))
        with located(say("all the players together")):
            check_copies(held, rules)
        return PadRound(self.round, self.went_out, tuple(racks))


class RemoveRound(Struct, tag="remove_round", tag_field="do"):
    round: Id

    def on(self, evening: Evening) -> Evening:
        rounds = tuple(round for round in evening.rounds if round.id != self.round)
        return structs.replace(evening, rounds=rounds)


class SetRules(Struct, tag="rules", tag_field="do"):
    """Change the rules. Racks that were given as cards are counted again."""

    rules: str
    house: str = ""

    def on(self, evening: Evening) -> Evening:
        rules = rules_named(self.rules, self.house)
        evening = structs.replace(evening, rules=rules.name, house=format_house(rules.house))
        for number, round in enumerate(evening.rounds, 1):
            racks = [rack.cards or rack.points for rack in round.racks]
            with located(say("round {number}", number=number)):
                evening = Score(round.id, round.went_out, racks).on(evening)
        return evening


class Delete(Struct, tag="delete", tag_field="do"):
    """Delete the evening."""


Change = Start | Rename | Score | RemoveRound | SetRules | Delete


def rules_named(rules: str, house: str) -> Rules:
    return from_query({"rules": rules, "house": house}).position.rules


def _read_names(written: Sequence[str]) -> tuple[str, ...]:
    if not 2 <= len(written) <= MOST_NAMES:
        raise InputError(say("enter 2 to {most} names", most=MOST_NAMES))
    names = tuple(map(read_name, written))
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise InputError(say("two players are called {name}; add a letter", name=quote(name)))
    return names
