"""A person's place at the table: their turn in progress, and the marks that help them follow.

Each place numbers the cards in the order in which it came to see them, so a number tells nothing
about another hand. All the places of a room have the same table in the same order, so a
`Change` that goes by position means the same to each.
"""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from analyzer.game.draft import Draft, Layout, Numbers, flat
from analyzer.model.cards import Card, Meld, Table, in_order
from analyzer.model.errors import InputError, RummyError
from analyzer.model.notation.reading import format_cards, parse_cards
from analyzer.model.position import Position
from analyzer.model.values import read_number

_MARKS = ("order", "drawn", "played", "moved")


class Change(NamedTuple):
    """A new table. Its numbers count through the old table and then through `played`."""

    layout: Layout
    played: Meld


@dataclass(frozen=True, kw_only=True)
class Place:
    draft: Draft
    down: Numbers = ()  # from the hand this turn, in the order in which they were put down
    order: Numbers = ()  # of the hand, as the player has sorted it
    drawn: Numbers = ()  # lately
    played: Numbers = ()  # by the others since this player's last turn
    moved: Numbers = ()  # likewise, from one meld to another
    picked: bool = False  # has seen who starts
    timed_out: bool = False  # in their last turn

    def with_draft(self, draft: Draft) -> "Place":
        laid = [number for number in flat(draft.layout) if number in draft.held]
        down = dict.fromkeys((*(number for number in self.down if number in laid), *laid))
        return replace(self, draft=draft, down=tuple(down))

    @property
    def change(self) -> Change:
        """The turn in progress, as anyone at the table can see it."""
        draft = self.draft
        index = {number: at for at, number in enumerate((*flat(draft.home), *self.down))}
        layout = tuple(tuple(index[number] for number in meld) for meld in draft.layout)
        return Change(layout, draft.faces(self.down))

    def renumbered(self, layout: Layout, played: Numbers) -> Layout:
        """A change's layout in this place's numbers, given those of the cards played."""
        numbers = (*flat(self.draft.home), *played)
        return tuple(tuple(numbers[at] for at in meld) for meld in layout)

    def numbers_for(self, cards: Sequence[Card]) -> Numbers:
        """The numbers that these cards would get on coming into sight."""
        known = len(self.draft.cards)
        return tuple(range(known, known + len(cards)))

    def after_drawing(self, cards: Sequence[Card]) -> "Place":
        drawn = self.drawn + self.numbers_for(cards)
        return replace(self, draft=self.draft.holding(cards), drawn=drawn)

    def own_numbers(self, played: Meld) -> Numbers:
        """Of two copies, the one that is down comes first."""
        kept = (number for number in self.draft.held if number not in self.down)
        return self.draft.numbers(played, (*self.down, *kept))

    def after_own_turn(self, change: Change | None, drawn: Sequence[Card], opened: bool) -> "Place":
        place = replace(self, drawn=()).after_drawing(drawn)
        draft = place.draft
        home = draft.home
        if change:
            home = place.renumbered(change.layout, place.own_numbers(change.played))
        draft = replace(draft, home=home, layout=home, opened=opened)
        return Place(draft=draft, order=self.order, drawn=place.drawn, picked=True)

    def after_other_turn(self, change: Change) -> "Place":
        played = self.numbers_for(change.played)
        home = self.renumbered(change.layout, played)
        return replace(
            self,
            draft=replace(self.draft.holding(change.played), home=home, layout=home),
            played=self.played + played,
            moved=tuple(dict.fromkeys((*self.moved, *_moved(self.draft.home, home)))),
        )


def _moved(before: Layout, after: Layout) -> list[int]:
    """The cards that are no longer with the most of their meld."""
    now_in = {number: at for at, meld in enumerate(after) for number in meld}
    moved = []
    for meld in before:
        heir = Counter(now_in[number] for number in meld).most_common(1)[0][0]
        moved += [number for number in meld if now_in[number] != heir]
    return moved


def change_to(start: Draft, table: Table) -> Change:
    """The change from a draft that holds only the cards played. Whole melds keep their cards."""
    whole = {at: in_order(start.faces(meld)) for at, meld in enumerate(start.home)}
    sources: list[Numbers] = []
    for key in map(in_order, table):
        at = next((at for at in whole if whole[at] == key), None)
        sources.append(() if at is None else start.home[at])
        whole.pop(-1 if at is None else at, None)
    kept = set(flat(sources))
    loose = [number for number in range(len(start.cards)) if number not in kept]
    layout = []
    for meld, source in zip(table, sources, strict=True):
        layout.append(start.numbers(meld, source or loose))
        loose = [number for number in loose if number not in layout[-1]]
    return Change(tuple(layout), start.cards[len(flat(start.home)) :])


def write_place(place: Place) -> str:
    draft = place.draft
    return json.dumps(
        {"cards": format_cards(draft.cards), "home": draft.home, "layout": draft.layout}
        | {key: getattr(place, key) for key in (*_MARKS, "down", "picked", "timed_out")}
    )


def read_place(text: str, position: Position) -> Place | None:
    """None if it is damaged, which costs little, since the moves are saved apart."""
    try:
        return _read_place(text, position)
    except (RummyError, ValueError, TypeError, KeyError):
        return None


def _read_place(text: str, position: Position) -> Place:
    saved, rules = json.loads(text), position.rules
    cards = parse_cards(saved["cards"], rules)
    draft = Draft(rules=rules, opened=position.opened, cards=cards, home=(), layout=())
    draft = draft.laid_out(saved["home"]).settled().laid_out(saved["layout"])
    melds = sorted(map(in_order, draft.position.entries))
    if draft.position.hand != position.hand or melds != sorted(map(in_order, position.table)):
        raise InputError("this turn is not of this game")
    order, drawn, played, moved, down = (
        tuple(read_number(number, 0, len(cards) - 1) for number in saved.get(key, ()))
        for key in (*_MARKS, "down")
    )
    place = Place(draft=draft, down=down, order=order, drawn=drawn, played=played, moved=moved)
    late = bool(saved.get("timed_out"))
    return replace(place, picked=bool(saved["picked"]), timed_out=late).with_draft(draft)
