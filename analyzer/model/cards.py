"""Cards and tiles. The code calls both cards."""

from collections.abc import Callable, Iterable
from itertools import chain
from operator import attrgetter
from typing import Literal

Pieces = Literal["cards", "tiles"]

MAX_SUITS = 8
MAX_RANKS = 26
JOKER_CODE = MAX_SUITS * MAX_RANKS
JOKER_VALUE = 30

SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
COLOUR_LETTERS = "kborgmwc"
COLOUR_NAMES = ("black", "blue", "orange", "red", "green", "magenta", "white", "cyan")


class Card(str):
    """A card or tile. It is the string of its own notation, so it prints and saves as that.

    Get one from `card_of`, `joker_of` or the notation. There is one object for each face.
    """

    __slots__ = ("code", "is_joker", "is_special", "pieces", "rank", "suit", "value")

    pieces: Pieces
    suit: int  # from 0; a joker has -1
    rank: int  # from 1; a joker has 0
    is_joker: bool
    is_special: bool  # a double, colour-change or mirror joker
    value: int  # what it usually counts in a hand; see `Rules.value_of`
    code: int  # suit * MAX_RANKS + rank - 1, or from JOKER_CODE on: for sorting and for arrays

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        return _printed_as, (str(self),)


Meld = tuple[Card, ...]
Table = tuple[Meld, ...]


def _make(text: str, pieces: Pieces, suit: int = -1, rank: int = 0, special: int = 0) -> Card:
    card = Card(text)
    fields = {
        "pieces": pieces,
        "suit": suit,
        "rank": rank,
        "is_joker": not rank,
        "is_special": special > 0,
        "value": rank or JOKER_VALUE,
        "code": suit * MAX_RANKS + rank - 1 if rank else JOKER_CODE + special,
    }
    for name, value in fields.items():
        str.__setattr__(card, name, value)
    return card


_JOKERS = {"cards": _make("joker", "cards"), "tiles": _make("j", "tiles")}
DOUBLE, CHANGE, MIRROR = SPECIAL_JOKERS = tuple(
    _make(name, "tiles", special=number)
    for number, name in enumerate(("double", "change", "mirror"), 1)
)
_FACES = {
    "cards": [
        [_make(name + letter, "cards", suit, rank) for rank, name in enumerate(RANK_NAMES, 1)]
        for suit, letter in enumerate(SUIT_LETTERS)
    ],
    "tiles": [
        [_make(f"{letter}{rank}", "tiles", suit, rank) for rank in range(1, MAX_RANKS + 1)]
        for suit, letter in enumerate(COLOUR_LETTERS)
    ],
}
_PRINTED = {
    str(card): card
    for pieces, suits in _FACES.items()
    for cards in (*suits, [_JOKERS[pieces]], SPECIAL_JOKERS)
    for card in cards
}
_code = attrgetter("code")


def _printed_as(text: str) -> Card:
    return _PRINTED[text]


def card_of(pieces: Pieces, suit: int, rank: int) -> Card:
    return _FACES[pieces][suit][rank - 1]


def joker_of(pieces: Pieces) -> Card:
    return _JOKERS[pieces]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """By suit, then rank, with jokers last."""
    return tuple(sorted(cards, key=_code))


def cards_in(melds: Iterable[Iterable[Card]]) -> list[Card]:
    return [*chain.from_iterable(melds)]


def without(cards: Iterable[Card], taken: Iterable[Card]) -> tuple[Card, ...]:
    """The cards that are left after taking one copy of each of `taken` that is there."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)


def hand_value(cards: Iterable[Card]) -> int:
    """At the usual values. `Rules.hand_value` knows the house rules."""
    return sum(card.value for card in cards)
