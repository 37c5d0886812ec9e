"""A position as it has been entered. It is kept as text, so that a mistake loses nothing."""

from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct, structs

from analyzer.model.cards import Meld, Table, without
from analyzer.model.errors import InputError
from analyzer.model.melds import is_meld
from analyzer.model.notation.reading import (
    Typed,
    format_cards,
    format_table,
    parse_cards,
    parse_table,
    read_typed,
)
from analyzer.model.position import default_game
from analyzer.model.rules import Rules
from analyzer.puzzles.links import QUERY_KEYS, from_query


class Link(Struct, frozen=True, omit_defaults=True):
    """The keys of an Analyze link. An empty one has its default."""

    rules: str = ""
    table: str = ""
    hand: str = ""
    opened: str = ""
    objective: str = ""
    house: str = ""
    play: str = ""
    keep: str = ""
    leave: str = ""
    others: str = ""

    @property
    def query(self) -> dict[str, str]:
        return {key: value for key in QUERY_KEYS if (value := getattr(self, key))}


class Pins(NamedTuple):
    play: Meld
    keep: Meld
    leave: Table

    def written(self) -> dict[str, str]:
        cards = {"play": format_cards(self.play), "keep": format_cards(self.keep)}
        return cards | {"leave": format_table(self.leave)}


class Setup(Link, frozen=True, omit_defaults=True):
    """A link's keys, and `tapping`: the slice of the table that the next tap may regroup."""

    tapping: tuple[int, int] = (0, 0)

    def changed(self, tapping: tuple[int, int] | None = None, **fields: str) -> "Setup":
        is_same_table = fields.get("table", self.table) == self.table
        tapping = tapping or (self.tapping if is_same_table else (0, 0))
        return structs.replace(self, tapping=tapping, **fields)

    def game(self) -> Rules:
        """The rules as far as they can be read."""
        name = "manipulation"
        with suppress(InputError):
            name = default_game(self.table, self.hand)
        with suppress(InputError):
            name = Rules.preset(self.rules).name
        with suppress(InputError):
            return from_query({"rules": name, "house": self.house}).position.rules
        return Rules.preset(name)

    def typed(self) -> Typed:
        return read_typed(self.table, self.hand, self.game())

    def pins(self) -> tuple[Pins, Pins]:
        """The pins that hold, and those whose card or meld is not there just now.

        An edit never drops a pin, so it holds again once a slip has been put right.
        """
        rules, (table, hand, _) = self.game(), self.typed()
        play, keep = (parse_cards(text, rules, among=hand) for text in (self.play, self.keep))
        no_play, no_keep = without(play, hand), without(keep, without(hand, play))
        melds = sorted((entry for entry in table if is_meld(entry, rules)), key=len)
        found, missing = [], []
        for pinned in parse_table(self.leave, rules):
            if grown := next((meld for meld in melds if not without(pinned, meld)), None):
                melds.remove(grown)
                found.append(grown)
            else:
                missing.append(pinned)
        holding = Pins(without(play, no_play), without(keep, no_keep), tuple(found))
        return holding, Pins(no_play, no_keep, tuple(missing))

    def question(self) -> dict[str, str]:
        """The keys to solve: with the pins that hold, and without the other hands."""
        query = self.changed(others="").query
        with suppress(InputError):  # reading the keys will name the field at fault
            query |= self.pins()[0].written()
        return query
