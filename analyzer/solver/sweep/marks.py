"""What the sweep is told: the rules as a number, and cards and whole melds as bytes.

A heap holds card codes, and marks for melds that must stay whole and may only grow.
"""

from collections.abc import Iterable
from typing import NamedTuple

from analyzer.model.cards import JOKER_CODE, MAX_RANKS, SPECIAL_JOKERS, Card, Meld
from analyzer.model.declaring import TURNS
from analyzer.model.melds import is_set
from analyzer.model.rules import Rules

TAKE = 250  # then a code: one of the heap's earlier cards is used elsewhere
ROOM = 251  # then a code: a whole set that could take this card
RUN = 252  # then the first code and the length: a whole run
LONG_RUN = 253  # the same, but so long that a spare joker may find no room in it

# Flags for a game.
HOPEFUL = 1 << 8  # take an unsure answer, which is never too low
BRIEF = 1 << 9  # give up after BRIEF_STEPS
STILL_BRIEF = 1 << 10  # with the steps that this thread's last question left
BRIEF_STEPS, STEPS_A_QUESTION = 30_000, 25

NO_ANSWER = -2
MOST_WHOLES = 63  # ways to keep old melds, since a choice of them is a bit mask
BREAKING = 1 << 16  # what a broken meld costs, which is more than the points of any hand
MOST_CARDS = 250  # in a hand, since a state has eight bits for the cards kept
ONE = [bytes([code]) for code in range(TAKE)]  # a code as a heap of its own

_TAKING = [bytes([TAKE, code]) for code in range(TAKE)]
_ACES = {"low": 0, "high_or_low": 1, "wrap": 2}


class Tidy(NamedTuple):
    """What the sweep knows of the tidiest best play."""

    cost: int  # BREAKING for each meld broken, and the points left in the hand
    chosen: int  # a bit for each whole that is kept
    played: bytes  # but for the jokers, which always are
    meanings: bytes  # of the jokers that are needed outside those wholes


def game_of(rules: Rules) -> int:
    """The rules for melds as the sweep takes them; 0 if they are outside its range."""
    if TURNS not in rules.engines or rules.copies + rules.jokers > 7:  # its state has three bits
        return 0
    return rules.ranks << 3 | _ACES[rules.ace] << 1 | rules.distinct_suits


def codes(cards: Iterable[Card]) -> bytes:
    """Cards as look-ahead holds them: quick to join, to compare and to hand to the sweep."""
    return bytes([card.code for card in cards])


def cards_of(heap: bytes, rules: Rules) -> Meld:
    faces, ranks, jokers = rules.faces, rules.ranks, (rules.joker, *SPECIAL_JOKERS)
    return tuple(
        [
            jokers[code - JOKER_CODE]
            if code >= JOKER_CODE
            else faces[code // MAX_RANKS * ranks + code % MAX_RANKS]
            for code in heap
        ]
    )


def minus(heap: bytes, taken: bytes) -> bytes:
    for code in taken:
        heap = heap.replace(ONE[code], b"", 1)
    return heap


def holds(heap: bytes, cards: bytes) -> bool:
    return len(minus(heap, cards)) + len(cards) == len(heap)


def taking(cards: bytes) -> bytes:
    return b"".join(map(_TAKING.__getitem__, cards))


def whole(meanings: Meld, rules: Rules) -> bytes:
    """The marks for a meld that stays whole. Its cards are not in the heap."""
    first = meanings[0]
    if not is_set(meanings):
        return bytes([LONG_RUN if is_long(meanings, rules) else RUN, first.code, len(meanings)])
    if len(meanings) == rules.suits:
        return b""
    second, third = meanings[1:]
    missing = (6 - first.suit - second.suit - third.suit) % 4  # where suits may repeat, any will do
    return bytes([ROOM, missing * MAX_RANKS + first.rank - 1])


def is_long(run: Meld, rules: Rules) -> bool:
    """A shorter run can always be parted from the cards at one of its ends, to make room."""
    return rules.ace != "wrap" and len(run) > rules.ranks - 3 - (rules.ace == "high_or_low")
