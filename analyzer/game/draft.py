"""A turn in progress: the table as the player has it so far, legal or not."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from analyzer.explain.step import Step, part_numbers
from analyzer.explain.steps import steps_between, steps_of
from analyzer.game.moves import PENALTY, TIMEOUT, Move
from analyzer.game.splits import split_run
from analyzer.language import say
from analyzer.model.cards import Card, Meld, Table, cards_in, in_order
from analyzer.model.errors import IllegalPlayError, InputError
from analyzer.model.jokers import both_suits, stands_for
from analyzer.model.melds import arrange, is_meld, readings
from analyzer.model.notation.speech import say_card, say_piece
from analyzer.model.position import Position
from analyzer.model.referee import play_fault
from analyzer.model.rules import Rules
from analyzer.solver.play import Play

Numbers = tuple[int, ...]
Layout = tuple[Numbers, ...]


@dataclass(frozen=True, kw_only=True)
class Frame:
    """One step of a play, in a draft's card numbers."""

    text: str
    reported: str  # to follow a player's name
    layout: Layout
    moved: Numbers
    broken: Numbers  # the places in `layout` that are no meld
    part: int


@dataclass(frozen=True, kw_only=True)
class Draft:
    """Cards go by number, to tell copies apart.

    They are numbered as they come into sight, so a number lasts the round and says nothing
    about the hidden cards.
    """

    rules: Rules
    opened: bool
    cards: tuple[Card, ...]  # by number; those not in `home` began the turn in the hand
    home: Layout  # the table at the start of the turn
    layout: Layout  # the table now

    @staticmethod
    def start(position: Position) -> "Draft":
        cards = (*cards_in(position.entries), *position.hand)
        numbers = iter(range(len(cards)))
        home = tuple(tuple(next(numbers) for _ in entry) for entry in position.entries)
        return Draft(
            rules=position.rules, opened=position.opened, cards=cards, home=home, layout=home
        )

    @cached_property
    def held(self) -> Numbers:
        """The hand at the start of the turn, with any cards drawn since."""
        on_table = set(flat(self.home))
        numbers = (number for number in range(len(self.cards)) if number not in on_table)
        return tuple(sorted(numbers, key=lambda number: self.cards[number].code))

    @cached_property
    def position(self) -> Position:
        """At the start of the turn."""
        entries = tuple(map(self.faces, self.home))
        return _position(self.rules, entries, self.faces(self.held), self.opened)

    @cached_property
    def table(self) -> Table:
        return tuple(map(self.faces, self.layout))

    @cached_property
    def fault(self) -> str | None:
        """Why the turn cannot end like this; None if it can."""
        return play_fault(self.position, self.table)

    @property
    def is_disturbed(self) -> bool:
        return Counter(map(in_order, self.table)) != Counter(map(in_order, self.position.entries))

    @property
    def move_at_timeout(self) -> Move:
        if not self.fault:
            return Move.play(self.table)
        return PENALTY if self.is_disturbed else TIMEOUT

    def faces(self, numbers: Iterable[int]) -> Meld:
        return tuple(map(self.cards.__getitem__, numbers))

    def numbers(self, cards: Iterable[Card], among: Iterable[int]) -> Numbers:
        """A different one of these numbers for each card, taking the first that fits."""
        left = list(among)
        return tuple(left.pop(self.faces(left).index(card)) for card in cards)

    def laid_out(self, layout: object) -> "Draft":
        """This turn with another layout, which may come from anywhere and so is checked."""
        places: Sequence[Any] = layout if isinstance(layout, list | tuple) else [None]
        if not all(isinstance(place, list | tuple) for place in places):
            raise InputError(say("that is not a table"))
        numbers = flat(places)
        if not all(type(number) is int and 0 <= number < len(self.cards) for number in numbers):
            raise InputError(
                say("that table has a {piece} from elsewhere", piece=say_piece(self.rules.pieces))
            )
        if len(laid := set(numbers)) < len(numbers):
            raise InputError(
                say("that table has one {piece} in two places", piece=say_piece(self.rules.pieces))
            )
        for number in flat(self.home):
            if number not in laid:
                raise IllegalPlayError(
                    say("the {card} must stay on the table", card=say_card(self.cards[number]))
                )
        return replace(self, layout=tuple(tuple(place) for place in places if place))

    def tidied(self) -> "Draft":
        """With each meld in order, and any heap that makes two runs split into them."""
        layout = []
        for place, cards in zip(self.layout, self.table, strict=True):
            melds = _tidy(cards, self.rules)
            if self.rules.binds_jokers and self.rules.joker in cards:
                layout += [
                    self._with_jokers_in_place(part, place) for part in self._cut(place, melds)
                ]
            else:
                layout += [place] if melds == (cards,) else self._cut(place, melds)
        return replace(self, layout=tuple(layout))

    def _cut(self, place: Numbers, melds: Table) -> Layout:
        numbers = iter(self.numbers(cards_in(melds), place))
        return tuple(tuple(next(numbers) for _ in meld) for meld in melds)

    @cached_property
    def _jokers_at_home(self) -> dict[int, tuple[Numbers, Meld]]:
        """For each joker that began the turn on the table: its meld, and what it stood for."""
        return {
            old[at]: (old, meant)
            for old in self.home
            if self.rules.joker in (meld := self.faces(old)) and is_meld(meld, self.rules)
            for at, meant in stands_for(meld, self.rules).items()
        }

    @cached_property
    def bound_jokers(self) -> frozenset[int]:
        """The table's jokers that the player has not replaced, as far as the table shows."""
        bound = set()
        for joker, (old, meant) in self._jokers_at_home.items():
            able = {number for number in flat(self.layout) if number in self.held}
            if self.rules.replace_from == "anywhere":
                able |= set(flat(place for place in self.layout if set(place) & set(old)))
            needed = 2 if both_suits(self.faces(old), self.rules) else 1
            if len(set(self.faces(able - set(old))) & set(meant)) < needed:
                bound.add(joker)
        return frozenset(bound)

    def _with_jokers_in_place(self, tidy: Numbers, as_laid: Numbers) -> Numbers:
        """Neither a slip nor putting a meld in order may give a bound joker a new meaning."""
        for old, _ in self._jokers_at_home.values():
            if set(old) == set(tidy):
                return old
        # Where the player has laid a replaced joker is their choice.
        counted = self.bound_jokers if tidy == as_laid else self._jokers_at_home
        meant = [set(self._jokers_at_home[number][1]) for number in tidy if number in counted]

        def keeps(meld: Meld) -> int:
            now = set(cards_in(stands_for(meld, self.rules).values()))
            return sum(bool(cards & now) for cards in meant)

        faces = self.faces(tidy)
        orders = [reading.cards for reading in readings(faces, self.rules)]
        return self.numbers(max([faces, *orders], key=keeps), tidy) if orders else tidy

    def restored(self) -> "Draft":
        return replace(self, layout=self.home)

    def holding(self, cards: Sequence[Card]) -> "Draft":
        """With more cards in the hand."""
        return replace(self, cards=(*self.cards, *cards))

    def settled(self) -> "Draft":
        """With the table as it is now for the start of a new turn."""
        return replace(self, home=self.layout)

    def frames(self, goal: Table | Play, hand: Numbers | None = None) -> tuple[Frame, ...]:
        """The steps from the start of the turn to a table or a play, from `hand` or `held`."""
        laid = set(flat(self.layout))
        # Of two copies, the steps should play the one that is already down.
        hand = hand or tuple(sorted(self.held, key=lambda number: number not in laid))
        home = sorted(self.home, key=lambda place: not is_meld(self.faces(place), self.rules))
        start = replace(self.position, hand=self.faces(hand))
        if isinstance(goal, Play):
            steps = steps_of(replace(goal, position=start))
        else:
            steps = steps_between(start, goal)
        return frames_of(start, steps, (*flat(home), *hand))


def frames_of(start: Position, steps: Sequence[Step], numbers: Sequence[int]) -> tuple[Frame, ...]:
    """`numbers` are those of the position's table, and then of its hand."""
    frames = []
    for step, part in zip(steps, part_numbers(start, steps), strict=True):
        slots = [slot for slot, place in enumerate(step.layout) if place]
        frame = Frame(
            text=step.text,
            reported=step.reported,
            layout=tuple(tuple(numbers[card] for card in step.layout[slot]) for slot in slots),
            moved=tuple(numbers[card] for card in step.moved),
            broken=tuple(map(slots.index, step.broken)),
            part=part,
        )
        frames.append(frame)
    return tuple(frames)


@lru_cache(maxsize=2048)  # every drop of a turn asks for the same one
def _position(rules: Rules, entries: Table, hand: Meld, opened: bool) -> Position:
    return Position(
        rules=rules,
        table=tuple(entry for entry in entries if is_meld(entry, rules)),
        hand=hand,
        opened=opened,
        loose=tuple(entry for entry in entries if not is_meld(entry, rules)),
    )


def flat(layout: Iterable[Iterable[int]]) -> Numbers:
    return tuple(number for place in layout for number in place)


@lru_cache(maxsize=20_000)
def _tidy(cards: Meld, rules: Rules) -> Table:
    return split_run(cards, rules) or (_in_reading_order(cards, rules),)


def _in_reading_order(cards: Meld, rules: Rules) -> Meld:
    if is_meld(cards, rules) or any(card.is_joker for card in cards):
        return arrange(cards, rules)
    ranked = sorted(cards, key=lambda card: (card.rank, card.suit))
    if rules.ace == "low" or len({card.suit for card in cards}) != 1:
        return tuple(ranked)
    # Start after the widest gap, so that a king and an ace on their way to a run lie as K A.
    gaps = [(card.rank - ranked[at - 1].rank) % rules.ranks for at, card in enumerate(ranked)]
    start = gaps.index(max(gaps))
    return (*ranked[start:], *ranked[:start])
