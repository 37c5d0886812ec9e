"""Which card goes where, so that few cards move.

Copies of a card look alike, so here each card is a number: its index in `faces`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from analyzer.language import say
from analyzer.model.cards import Card, Meld, cards_in, in_order, without
from analyzer.model.errors import IllegalPlayError
from analyzer.model.melds import read_meld
from analyzer.model.notation.speech import say_card
from analyzer.model.rules import Rules
from analyzer.solver.pairing import heaviest_pairs

Slots = Sequence[Sequence[int]]


@dataclass
class Goal:
    """A meld of the new table."""

    cards: Meld
    is_run: bool
    numbers: dict[int, int] = field(default_factory=dict)  # the card for each of its places
    base: list[int] = field(default_factory=list)  # the cards that the others are brought to

    @property
    def order(self) -> list[int]:
        return [self.numbers[place] for place in range(len(self.cards))]

    @property
    def wanted(self) -> list[Card]:
        return [card for place, card in enumerate(self.cards) if place not in self.numbers]


def match(
    slots: Slots, hand: Sequence[int], table: Sequence[Meld], faces: Sequence[Card], rules: Rules
) -> list[Goal]:
    """Give every place of the new table a card from the old table or the hand."""
    goals = [Goal(meld, _kind(meld, rules) == "run") for meld in table if meld]
    old = [tuple(faces[number] for number in slot) for slot in slots]
    spare = [list(slot) for slot in slots]
    for slot, index in _pair_melds(old, [goal.cards for goal in goals], rules):
        goals[index].base = _hand_over(spare[slot], goals[index], faces)
    spare.append(_cards_played(old, table, hand, faces))
    for goal in sorted(goals, key=lambda goal: bool(goal.base)):
        while goal.wanted:
            # Cards that lie together travel together.
            source = min(spare, key=lambda s: len(without(goal.wanted, (faces[n] for n in s))))
            _hand_over(source, goal, faces)
    for slot, cards in enumerate(old):
        if _kind(cards, rules) == "run":
            _split_off_bases(slots[slot], goals)
    return goals


def _kind(cards: Meld, rules: Rules) -> str | None:
    reading = read_meld(cards, rules)
    return reading.kind if reading else None


def _cards_played(
    old: Sequence[Meld], table: Sequence[Meld], hand: Sequence[int], faces: Sequence[Card]
) -> list[int]:
    wanted = list(without(cards_in(table), cards_in(old)))
    played = []
    for number in hand:
        if faces[number] in wanted:
            wanted.remove(faces[number])
            played.append(number)
    if strays := wanted or without(cards_in(old), cards_in(table)):
        raise IllegalPlayError(
            say("no steps lead to this table, because of the {card}", card=say_card(strays[0]))
        )
    return played


def _pair_melds(old: Sequence[Meld], new: Sequence[Meld], rules: Rules) -> list[tuple[int, int]]:
    """Old and new melds, paired so that as many cards as possible stay where they are."""
    pairs = []
    slots, goals = dict(enumerate(old)), dict(enumerate(new))
    for key in (tuple, in_order):
        for slot, meld in list(slots.items()):
            twin = next((i for i, goal in goals.items() if key(goal) == key(meld)), None)
            if twin is not None:
                pairs.append((slot, twin))
                del slots[slot], goals[twin]
    weights = {}
    for slot, meld in slots.items():
        for index, goal in goals.items():
            shared = len(meld) - len(without(meld, goal))
            # Nobody turns a run into a set in place, or builds on one card among strangers.
            if meld and (
                shared == len(meld) or (shared >= 2 and _kind(meld, rules) == _kind(goal, rules))
            ):
                # Among equals, keep a meld whole, or else keep its front in place.
                weights[slot, index] = (
                    1000 * shared + 10 * (shared == len(meld)) + (meld[0] in goal)
                )
    return pairs + heaviest_pairs(weights)


def _hand_over(source: list[int], goal: Goal, faces: Sequence[Card]) -> list[int]:
    """Give the goal all that it wants of the source, a row at a time, the longest first."""
    given: list[int] = []
    while True:
        rows = [
            (_row_length(source, at, goal, place, faces), -place, -at)
            for at, number in enumerate(source)
            for place, card in enumerate(goal.cards)
            if card == faces[number] and place not in goal.numbers
        ]
        if not rows:
            return given
        length, place, at = (abs(value) for value in max(rows))
        given += source[at : at + length]
        goal.numbers |= dict(enumerate(source[at : at + length], place))
        del source[at : at + length]


def _row_length(source: list[int], at: int, goal: Goal, place: int, faces: Sequence[Card]) -> int:
    length = 0
    for number, card in zip(source[at:], goal.cards[place:], strict=False):
        if faces[number] != card or place + length in goal.numbers:
            break
        length += 1
    return length


def _split_off_bases(run: Sequence[int], goals: list[Goal]) -> None:
    """A stretch of an old run that starts a new one is split off, not carried card by card."""

    def span(numbers: list[int]) -> range:
        places = [place for place, number in enumerate(run) if number in numbers]
        return range(places[0], places[-1] + 1) if places else range(0)

    taken = {place for goal in goals for place in span(goal.base)}
    for goal in goals:
        stretch = [number for number in goal.order if number in run]
        places = span(stretch)
        in_a_row = len(stretch) >= 2 and stretch == [run[place] for place in places]
        if goal.is_run and not goal.base and in_a_row and taken.isdisjoint(places):
            goal.base = stretch
            taken.update(places)


def pieces_of(slot: Sequence[int], goals: Sequence[Goal]) -> list[list[int]]:
    """A slot's cards, cut in front of each base but the first."""
    places = ([at for at, number in enumerate(slot) if number in goal.base] for goal in goals)
    cuts = sorted(found[0] for found in places if found)[1:]
    return [list(slot[a:b]) for a, b in zip([0, *cuts], [*cuts, len(slot)], strict=True)]
