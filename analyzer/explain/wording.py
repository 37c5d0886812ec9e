"""A step in a player's words: what to pick up and from where, and then where it goes."""

from enum import IntEnum
from typing import Literal

from analyzer.explain.calm import are_alike
from analyzer.explain.change import Change
from analyzer.explain.names import is_pile, name_in_order, name_slot
from analyzer.language import listed, say, say_n
from analyzer.model.cards import Card, without
from analyzer.model.melds import read_meld
from analyzer.model.notation.speech import (
    say_card,
    say_cards,
    say_pieces,
    say_rank,
    say_run,
    say_some,
    say_suit,
)
from analyzer.solver.sweep.marks import codes

MOST_WORDS = 22  # that can be said in one breath


class Length(IntEnum):
    FULL = 0
    SHORT = 1  # one clause: "Make a run with ..."
    COUNTED = 2  # the same, with "5 of your tiles"


def say_change(change: Change, reported: bool = False) -> str:
    length = next((length for length in Length if fits(change, length)), Length.COUNTED)
    return _Speaker(change, length, reported).say()


def fits(change: Change, length: Length = Length.SHORT) -> bool:
    return len(_Speaker(change, length).say().split()) <= MOST_WORDS


class _Speaker:
    """Each sentence comes twice: as an instruction, and as a report that follows a name."""

    def __init__(self, change: Change, length: Length, reported: bool = False) -> None:
        self.change, self.length, self.reported = change, length, reported
        self.rules, self.target = change.rules, change.moves[0].target
        self.sources: dict[int | None, list[Card]] = {}
        for move in sorted(change.moves, key=lambda move: move.source is not None):
            self.sources.setdefault(move.source, []).append(move.card)

    def say(self) -> str:
        says = {
            "split": self._split,
            "replace": self._replace,
            "reorder": self._reorder,
            "remove": self._remove,
            "lay": self._lay,
        }
        told, reported = says.get(self.change.kind, self._add)()
        return reported if self.reported else told

    def _split(self) -> tuple[str, str]:
        slot = self.change.moves[0].source
        assert slot is not None
        values = {"meld": self._slot(slot), "card": say_card(self.change.table[slot][-1])}
        return (
            say("Split {meld} after the {card}", **values),
            say("splits {meld} after the {card}", **values),
        )

    def _replace(self) -> tuple[str, str]:
        cards = listed(self._fetch(source, [card]) for card, source, _ in self.change.moves[:-1])
        if sum(self.rules.joker in slot for slot in self.change.before) == 1:
            return (
                say("Replace the joker with {cards}", cards=cards),
                say("replaces the joker with {cards}", cards=cards),
            )
        meld = self._slot(self.target)
        return (
            say("In {meld}, replace the joker with {cards}", meld=meld, cards=cards),
            say("replaces the joker in {meld} with {cards}", meld=meld, cards=cards),
        )

    def _reorder(self) -> tuple[str, str]:
        change, meld = self.change, self._slot(self.target)
        if change.cards != (self.rules.joker,):
            run = self._result()
            return (
                say("Rearrange {meld} into {run}", meld=meld, run=run),
                say("rearranges {meld} into {run}", meld=meld, run=run),
            )
        joker = say("the joker")
        if change.before[self.target].count(self.rules.joker) > 1:
            joker = say("a joker")
        if not (at := change.layout[self.target].index(change.moved[0])):
            return (
                say("In {meld}, move {joker} to the front", meld=meld, joker=joker),
                say("moves {joker} in {meld} to the front", meld=meld, joker=joker),
            )
        values = {"meld": meld, "joker": joker, "card": say_card(change.table[self.target][at - 1])}
        return (
            say("In {meld}, move {joker} to just after the {card}", **values),
            say("moves {joker} in {meld} to just after the {card}", **values),
        )

    def _remove(self) -> tuple[str, str]:
        cards = listed(self._fetch(source, cards) for source, cards in self.sources.items())
        return (
            say("Take {cards} off the table", cards=cards),
            say("takes {cards} off the table", cards=cards),
        )

    def _lay(self) -> tuple[str, str]:
        if list(self.sources) == [self.target]:
            meld = self._slot(self.target)
            return say("Put {meld} in order", meld=meld), say("puts {meld} in order", meld=meld)
        taken, at_hand = self._taken_and_at_hand()
        if self.target < len(self.change.before):  # what is left of a meld stays where it lies
            at_hand.append(self._slot(self.target))
        if not read_meld(self.change.table[self.target], self.rules):
            return self._start(listed(at_hand + taken))
        if self.length > Length.FULL:
            taken, at_hand = [], at_hand + taken
        values = {"taken": listed(taken), "cards": listed(at_hand), "meld": self._result()}
        if taken and at_hand:
            return (
                say("Take {taken}, and make {meld} with {cards}", **values),
                say("takes {taken}, and makes {meld} with {cards}", **values),
            )
        if taken:
            return (
                say("Take {taken}, and make {meld}", **values),
                say("takes {taken}, and makes {meld}", **values),
            )
        if list(self.sources) == [None] and len(at_hand) == 1:
            return (
                say("Lay down {cards} as {meld}", **values),
                say("lays down {cards} as {meld}", **values),
            )
        return say("Make {meld} with {cards}", **values), say("makes {meld} with {cards}", **values)

    def _start(self, cards: str) -> tuple[str, str]:
        values = {"meld": say("a run") if self.change.is_run else say("a set"), "cards": cards}
        if self.rules.mirror_jokers and not self.change.is_run:  # it may become a mirror
            values["meld"] = say("a meld")
        if len(self.change.table[self.target]) == 1:
            return (
                say("Put {cards} on its own, to start {meld}", **values),
                say("puts {cards} on its own, to start {meld}", **values),
            )
        return (
            say("Start {meld} with {cards}", **values),
            say("starts {meld} with {cards}", **values),
        )

    def _result(self) -> str:
        """A run from the hand alone is named by its cards already, unless it has a joker."""
        cards = self.change.table[self.target]
        if not (reading := read_meld(cards, self.rules)):
            if self.length == Length.FULL:
                return say("the order {cards}", cards=say_cards(cards))
            return say("the order of a run")
        if reading.kind == "mirror":
            return say("a mirror")
        if self.length > Length.FULL and self.change.kind != "reorder":
            return say("a set") if reading.kind == "set" else say("a run")
        if reading.kind == "set":
            return say("a new set")
        is_named = len(self.sources) == 1 and self.target >= len(self.change.before)
        if is_named and not any(card.is_joker for card in cards):
            return say("a new run")
        return say("the run {run}", run=say_run(reading.stands_for))

    def _add(self) -> tuple[str, str]:
        if len(self.change.before[self.target]) == 1:  # one card is nothing to add to
            return self._lay()
        taken, at_hand = self._taken_and_at_hand()
        count, where = len(self.change.moves), self._where()
        cards = listed(taken + at_hand if self.length == Length.FULL else at_hand + taken)
        values = {"taken": cards, "cards": cards, "where": where}
        if taken and self.length == Length.FULL:
            return (
                say_n(
                    "Take {taken}, and put it {where}",
                    "Take {taken}, and put them {where}",
                    count,
                    **values,
                ),
                say_n(
                    "takes {taken}, and puts it {where}",
                    "takes {taken}, and puts them {where}",
                    count,
                    **values,
                ),
            )
        return say("Put {cards} {where}", **values), say("puts {cards} {where}", **values)

    def _where(self) -> str:
        change, meld = self.change, self._slot(self.target)
        layout = change.layout[self.target]
        places = [at for at, number in enumerate(layout) if number in change.moved]
        if not change.is_run:
            return say("with {meld}", meld=meld)
        if places[-1] - places[0] >= len(places):
            if not places[0] and places[-1] == len(layout) - 1:
                return say("at the ends of {meld}", meld=meld)
            return say("into {meld}", meld=meld)
        if not places[0]:
            return say("before {meld}", meld=meld)
        if places[-1] == len(layout) - 1:
            return say("after {meld}", meld=meld)
        if self.length == Length.COUNTED:
            return say("into {meld}", meld=meld)
        card = say_card(change.table[self.target][places[0] - 1])
        return say("into {meld}, after the {card}", meld=meld, card=card)

    def _taken_and_at_hand(self) -> tuple[list[str], list[str]]:
        """The cards that leave a meld behind, and those of the hand or that lie loose."""
        parts = {
            source: cards
            for source, cards in self.sources.items()
            if source is not None and without(self.change.before[source], cards)
        }
        at_hand = [self._fetch(*each) for each in self.sources.items() if each[0] not in parts]
        has_piles = any(is_pile(self.change.before[slot], self.rules) for slot in parts)
        if len(parts) < 2 or has_piles or not are_alike([codes(cards) for cards in parts.values()]):
            return [self._fetch(*each) for each in parts.items()], at_hand
        (first,), (second,), *_ = parts.values()
        melds = listed(map(self._slot, parts))
        if first.suit == second.suit and all(
            self._is_alone(*each, "suit") for each in parts.items()
        ):
            suit = say_suit(first.pieces, first.suit)
            if first.pieces == "cards":
                return [say("the {suit} from {melds}", suit=suit, melds=melds)], at_hand
            return [say("the {colour} tiles from {melds}", colour=suit, melds=melds)], at_hand
        if first.rank == second.rank and all(
            self._is_alone(*each, "rank") for each in parts.items()
        ):
            return [say("the {ranks} from {melds}", ranks=say_rank(first), melds=melds)], at_hand
        return [self._fetch(*each) for each in parts.items()], at_hand

    def _is_alone(self, slot: int, cards: list[Card], by: Literal["rank", "suit"]) -> bool:
        """Whether its rank, or its suit, is enough to pick this one card out of that slot."""
        alike = {
            card for card in self.change.before[slot] if getattr(card, by) == getattr(cards[0], by)
        }
        return len(alike) == 1

    def _fetch(self, source: int | None, cards: list[Card]) -> str:
        """Cards from one place, and which place that is."""
        some = name_in_order(tuple(cards)) if self.change.is_run else say_some(cards)
        is_counted, pieces = self.length == Length.COUNTED and len(cards) > 1, self.rules.pieces
        if source is None and is_counted:
            values = {"count": len(cards), "pieces": say_pieces(pieces)}
            if self.reported:
                return say("{count} of their {pieces}", **values)
            return say("{count} of your {pieces}", **values)
        if source is None:
            return (
                say("their {cards}", cards=some)
                if self.reported
                else say("your {cards}", cards=some)
            )
        meld = self._slot(source)
        if is_pile(self.change.before[source], self.rules):
            piles = [slot for slot in self.change.before if is_pile(slot, self.rules)]
            is_clear = all(sum(card in pile for pile in piles) == 1 for card in cards)
            if not is_counted and (is_clear or self.length == Length.COUNTED):
                return say("the loose {cards}", cards=some)
        if not without(self.change.before[source], cards):
            return meld
        is_only_place = sum(cards[0] in slot for slot in self.change.before) == 1
        if self.length == Length.COUNTED and is_only_place and not is_counted:
            meld = name_slot((self.change.before[source],), 0, self.rules)  # the card tells which
        if is_counted:
            return say("{pieces} from {meld}", pieces=say_pieces(pieces, len(cards)), meld=meld)
        return say("the {cards} from {meld}", cards=some, meld=meld)

    def _slot(self, slot: int) -> str:
        return name_slot(self.change.before, slot, self.rules)
