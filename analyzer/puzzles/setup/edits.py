"""Each thing that a player can do to a position in Analyze. Any may raise a `RummyError`."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct

from analyzer.language import say
from analyzer.model.cards import Meld, Table, cards_in, in_order, without
from analyzer.model.errors import InputError
from analyzer.model.grouping import group_taps
from analyzer.model.melds import is_meld
from analyzer.model.notation.reading import (
    format_cards,
    format_table,
    parse_card,
    parse_cards,
    parse_table,
)
from analyzer.model.position import check_copies, default_game
from analyzer.model.referee import cards_played, check_play
from analyzer.model.rules import Rules
from analyzer.puzzles.links import format_house, from_query
from analyzer.puzzles.setup.position import Pins, Setup

Field = Literal[
    "rules", "table", "hand", "opened", "objective", "house", "play", "keep", "leave", "others"
]
_DEPEND_ON_THE_DECK = ("suits", "ranks", "hand_size")


class Tap(Struct, tag="tap", tag_field="do"):
    """Add a card: to the hand, to the melds being tapped, to a new meld, or to a meld by index."""

    card: str
    to: Literal["hand", "table", "meld"] | int

    def on(self, setup: Setup) -> Setup:
        rules, (entries, hand, _) = setup.game(), setup.typed()
        card = parse_card(self.card, rules)
        if len(entered := (*cards_in(entries), *hand, card)) > 2 * len(rules.deck):
            raise InputError(say("this is far more than any deck holds"))
        check_copies([other for other in entered if other == card], rules)
        if self.to == "hand":
            return _with_cards(setup, entries, (*hand, card), setup.tapping)
        table, (start, end) = list(entries), setup.tapping
        if isinstance(self.to, int) and 0 <= self.to < len(table):
            start, end = self.to, self.to + 1
        elif self.to == "meld" or not 0 <= start < end <= len(table):
            is_begun = self.to != "meld" and bool(table) and not is_meld(table[-1], rules)
            start, end = len(table) - is_begun, len(table)
        table[start:end] = groups = group_taps([*cards_in(table[start:end]), card], rules)
        return _with_cards(setup, tuple(table), hand, (start, start + len(groups)))


class Remove(Struct, tag="remove", tag_field="do"):
    """Take a card from the hand, or from a meld by index. `instead` takes its place."""

    card: str
    place: Literal["hand"] | int
    instead: str = ""

    def on(self, setup: Setup) -> Setup:
        rules, (table, hand, _) = setup.game(), setup.typed()
        card, instead = parse_card(self.card, rules), parse_cards(self.instead, rules)

        def changed(cards: Meld) -> Meld:
            at = cards.index(card)
            return (*cards[:at], *instead, *cards[at + 1 :])

        if isinstance(place := self.place, str):
            return _with_cards(setup, table, changed(hand)) if card in hand else setup
        if not (holders := [at for at, meld in enumerate(table) if card in meld]):
            return setup
        # An earlier removal may have shifted the melds since this one was tapped.
        at = min(holders, key=lambda at: abs(at - place))
        rest = changed(table[at])
        table = (*table[:at], *([rest] if rest else []), *table[at + 1 :])
        return _with_cards(setup, table, hand, (at, at + bool(rest)))


class Set(Struct, tag="set", tag_field="do"):
    """Replace these keys of the link."""

    fields: dict[Field, str]

    def on(self, setup: Setup) -> Setup:
        setup = setup.changed(None, **{str(key): value for key, value in self.fields.items()})
        is_typing = self.fields.keys() & {"table", "hand"} and "rules" not in self.fields
        return _with_fitting_game(setup) if is_typing else setup


class ChooseGame(Struct, tag="game", tag_field="do"):
    """Change the game. The house rules go along where they can."""

    rules: str

    def on(self, setup: Setup) -> Setup:
        house = {k: v for k, v in setup.game().house.items() if k not in _DEPEND_ON_THE_DECK}
        rules = Rules.preset(self.rules)
        with suppress(InputError):
            rules = rules.with_house(house)
        return setup.changed(rules=rules.name, house=format_house(rules.house))


class Pin(Struct, tag="pin", tag_field="do"):
    """Take one copy of a card from free to kept, from kept to must-play, or from that to free."""

    card: str
    was: Literal["", "keep", "play"]

    def on(self, setup: Setup) -> Setup:
        rules, hand = setup.game(), setup.typed().hand
        card = parse_card(self.card, rules)
        keep, play = (parse_cards(text, rules, among=hand) for text in (setup.keep, setup.play))
        if self.was == "keep":
            keep, play = without(keep, [card]), (*play, card)
        elif self.was == "play":
            play = without(play, [card])
        else:
            keep = (*keep, card)
        return setup.changed(keep=format_cards(keep), play=format_cards(play))


class Leave(Struct, tag="leave", tag_field="do"):
    """Pin a meld to be left alone, or free it."""

    meld: str
    alone: bool

    def on(self, setup: Setup) -> Setup:
        meld, (holding, missing) = parse_cards(self.meld, setup.game()), setup.pins()
        melds = list(holding.leave)
        if self.alone:
            melds.append(meld)
        elif same := [other for other in melds if in_order(other) == in_order(meld)]:
            melds.remove(same[0])
        return setup.changed(leave=format_table([*melds, *missing.leave]))


class DropPins(Struct, tag="drop_pins", tag_field="do"):
    """Forget the pins whose cards are not there."""

    def on(self, setup: Setup) -> Setup:
        return setup.changed(None, **setup.pins()[0].written())


class Clear(Struct, tag="clear", tag_field="do"):
    """Start again with the same game."""

    def on(self, setup: Setup) -> Setup:
        kept = {key: getattr(setup, key) for key in ("house", "opened", "objective")}
        return Setup(rules=setup.game().name, **kept)


class Apply(Struct, tag="apply", tag_field="do"):
    """Make the play, or the repair, that leaves this table."""

    table: str

    def on(self, setup: Setup) -> Setup:
        puzzle = from_query(setup.question())
        position = puzzle.position
        table = parse_table(self.table, position.rules)
        played = cards_played(position, table)
        is_repair = position.loose and all(is_meld(meld, position.rules) for meld in table)
        if not is_repair or without(played, position.hand):
            check_play(position, table)
        pins = Pins(without(puzzle.play, played), puzzle.keep, puzzle.leave)
        after = _with_cards(setup, table, without(position.hand, played), (0, 0))
        after = after.changed(None, opened="" if played else setup.opened, **pins.written())
        return DropPins().on(after)


Edit = Tap | Remove | Set | ChooseGame | Pin | Leave | DropPins | Clear | Apply


def _with_cards(
    setup: Setup, table: Table, hand: Meld, tapping: tuple[int, int] | None = None
) -> Setup:
    game = setup.game().name
    return setup.changed(tapping, rules=game, table=format_table(table), hand=format_cards(hand))


def _with_fitting_game(setup: Setup) -> Setup:
    """Typing only tiles while a card game is chosen, or the other way round, changes the game."""
    try:
        setup.typed()
    except InputError:
        with suppress(InputError):
            other = ChooseGame(default_game(setup.table, setup.hand)).on(setup)
            if other.typed() and other.game().pieces != setup.game().pieces:
                return other
    return setup
