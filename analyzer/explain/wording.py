"""A step in a player's words. Names get shorter until the sentence can be said in one breath."""

from enum import IntEnum
from typing import TYPE_CHECKING

from analyzer.model.cards import Card, Meld, without
from analyzer.model.melds import read_meld
from analyzer.model.notation.speech import (
    say_card,
    say_cards,
    say_count,
    say_list,
    say_rank,
    say_run,
    say_some,
)

if TYPE_CHECKING:
    from analyzer.explain.step import Step

MOST_WORDS = 22
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


class Length(IntEnum):
    FULL = 0  # "black, blue and red 9"
    SHORT = 1  # "the nines"
    SHORTEST = 2  # "5 of your tiles"


def say_step(step: "Step", reported: bool = False) -> str:
    length = next((length for length in Length if fits(step, length)), Length.SHORTEST)
    text = _Speaker(step, length, reported).say()
    return text if reported else text[0].upper() + text[1:]


def fits(step: "Step", length: Length = Length.SHORT) -> bool:
    return len(_Speaker(step, length).say().split()) <= MOST_WORDS


class _Speaker:
    def __init__(self, step: "Step", length: Length, reported: bool = False) -> None:
        self.step, self.length, self.reported = step, length, reported
        self.rules, self.your = step.rules, "their" if reported else "your"
        self.target = step.moves[0].target
        self.result = step.table[self.target]
        self.sources: dict[int | None, list[Card]] = {}
        for move in sorted(step.moves, key=lambda move: move.source is not None):
            self.sources.setdefault(move.source, []).append(move.card)

    def say(self) -> str:
        says = {"split": self._split, "replace": self._replace, "reorder": self._reorder}
        return says.get(self.step.kind, self._lay if self.step.kind == "lay" else self._add)()

    def _verb(self, verb: str) -> str:
        return verb + "s" * self.reported

    def _split(self) -> str:
        slot = self.step.moves[0].source
        assert slot is not None
        last = self.step.table[slot][-1]
        return f"{self._verb('split')} {self._slot(slot)} after the {say_card(last)}"

    def _replace(self) -> str:
        cards = [self._fetch(source, [card]) for card, source, _ in self.step.moves[:-1]]
        is_alone = sum(self.rules.joker in slot for slot in self.step.before) == 1
        where = "" if is_alone else f" in {self._slot(self.target)}"
        return f"{self._verb('replace')} the joker{where} with {_joined(cards)}"

    def _reorder(self) -> str:
        name, old, new = self._slot(self.target), self.step.before[self.target], self.result
        if self.step.cards != (self.rules.joker,):
            order = f"as {say_cards(new)}" if self.length < Length.SHORTEST else "as a run"
            return f"{self._verb('reorder')} {name} {order}"
        at = self.step.layout[self.target].index(self.step.moved[0])
        where = f"after the {say_card(new[at - 1])}" if at else "to the front"
        which = "a" if old.count(self.rules.joker) > 1 else "the"
        return f"{self._verb('move')} {which} joker in {name} {where}"

    def _lay(self) -> str:
        kind = "run" if self.step.is_run else "set"
        if list(self.sources) == [self.target]:
            return f"{self._verb('put')} {self._slot(self.target)} in order"
        parts = self._parts()
        if self.target < len(self.step.before):  # what is left of a meld stays where it lies
            parts.append(self._slot(self.target))
        if not read_meld(self.result, self.rules):
            return f"{self._verb('start')} a new {kind} with {_joined(parts)}"
        meld = f"a new {kind}"
        if self.step.is_run and (len(parts) > 1 or self.rules.joker in self.result):
            meld = f"the run {self._run(self.result)}"
        if len(parts) > 1:
            return f"{self._verb('make')} {meld} with {_joined(parts)}"
        verb = f"{self._verb('lay')} down" if None in self.sources else self._verb("take")
        return f"{verb} {parts[0]} as {meld}"

    def _add(self) -> str:
        parts, name = self._parts(), self._slot(self.target)
        layout, moved = self.step.layout[self.target], self.step.moved
        places = [at for at, number in enumerate(layout) if number in moved]
        is_one_row = len(parts) == 1 and places[-1] - places[0] == len(places) - 1
        hides_joker = self.rules.joker in self.step.cards and len(places) > 1
        if self.step.is_run and is_one_row and not hides_joker:
            verb, where = "put", f"before {name}"
            if places[0]:
                where = f"after {name}"
            if places[0] and places[-1] < len(layout) - 1:
                where = f"into {name}, after the {say_card(self.result[places[0] - 1])}"
        else:
            verb, where = "add", f"to {name}"
            if len(parts) > 1:  # "from" and "to" side by side would be hard to follow
                parts, where = [f"to {name}: {_joined(parts)}"], ""
            shows_result = self.length != Length.SHORT or self.rules.joker in self.step.cards
            if self.step.is_run and shows_result and read_meld(self.result, self.rules):
                where += f", making {self._run(self.result)}"
        (source, cards), *others = self.sources.items()
        stays = source is not None and len(cards) < len(self.step.before[source])
        if stays and not others and self.length == Length.FULL:
            them = "it" if len(cards) == 1 else "them"
            return f"{self._verb('take')} {parts[0]} and {self._verb(verb)} {them} {where}"
        return f"{self._verb(verb)} {parts[0]} {where}".replace(" ,", ",").strip()

    def _parts(self) -> list[str]:
        return [self._fetch(source, cards) for source, cards in self.sources.items()]

    def _fetch(self, source: int | None, cards: list[Card]) -> str:
        """Cards from one place, and which place that is."""
        some: str = say_some(cards)
        counted = self.length == Length.SHORTEST and len(some.split()) > 3
        if source is None:
            return (
                f"{len(cards)} of {self.your} {self.rules.pieces}"
                if counted
                else f"{self.your} {some}"
            )
        if not without(self.step.before[source], cards):
            return self._slot(source)
        some = (
            say_count(len(cards), self.rules.noun) if counted else "the " * (len(cards) == 1) + some
        )
        return f"{some} from {self._slot(source)}"

    def _run(self, cards: Meld) -> str:
        """In full, a joker is named in its place. In short, the ends tell where it lies."""
        reading = read_meld(cards, self.rules)
        if reading and (self.length > Length.FULL or len(cards) > 6):
            return say_run(reading.stands_for)
        return say_cards(cards)

    def _slot(self, slot: int) -> str:
        """A name that no other place on the table has."""
        table, length = self.step.before, self.length
        while True:
            name = self._name(table[slot], length)
            twins = [
                at for at, other in enumerate(table) if other and self._name(other, length) == name
            ]
            if length != Length.SHORT or all(table[at] == table[slot] for at in twins):
                break
            length = Length.FULL
        if len(twins) == 1 or len(table[slot]) == 1 or twins.index(slot) >= len(_ORDINALS):
            return name
        return f"the {_ORDINALS[twins.index(slot)]} {name.removeprefix('the ')}"

    def _name(self, cards: Meld, length: Length) -> str:
        naturals = [card for card in cards if not card.is_joker]
        if len(cards) == 1:
            return f"the {say_card(cards[0])}" if naturals else "the free joker"
        reading = read_meld(cards, self.rules)
        if length > Length.FULL and len(naturals) > 1 and len({c.rank for c in naturals}) == 1:
            return f"the {say_rank(naturals[0])}"
        if length > Length.FULL and reading and reading.kind == "run":
            return say_run(reading.stands_for)
        if length > Length.FULL and len(cards) == 2 and cards[0].code + 1 == cards[1].code:
            return say_run(cards) if cards[1].rank > 1 else say_cards(cards)
        most_words = 3 if length == Length.SHORTEST else 8
        if not reading and len(say_cards(cards).split()) > most_words:
            return f"the loose {self.rules.pieces}"
        return say_cards(cards)


def _joined(parts: list[str]) -> str:
    """Parts that hold commas or an "and" of their own need stronger joints."""
    if any("," in part or " and " in part for part in parts):
        return ", plus ".join(parts)
    return say_list(parts)
