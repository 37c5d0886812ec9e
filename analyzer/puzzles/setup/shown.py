"""What the Analyze page draws for a position. static/analyze/types.js has the same shapes."""

from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct

from analyzer.language import capitalized, listed, say, sentences
from analyzer.model.cards import (
    MAX_RANKS,
    MAX_SUITS,
    SPECIAL_JOKERS,
    Meld,
    card_of,
    cards_in,
    in_order,
    joker_of,
)
from analyzer.model.errors import InputError
from analyzer.model.jokers import is_locked, stands_for
from analyzer.model.melds import arrange, is_meld, read_meld
from analyzer.model.notation.speech import say_card, say_cards
from analyzer.model.referee import meld_fault
from analyzer.model.rules import Rules
from analyzer.puzzles.links import format_house, from_query
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.setup.position import Setup

Cards = tuple[str, ...]
_READING_ORDER = "rules house table hand opened objective play keep leave"
_EVERY_CARD = {
    str(card): card
    for card in (
        *(card_of("tiles", s, rank + 1) for s in range(MAX_SUITS) for rank in range(MAX_RANKS)),
        *Rules().faces,
        joker_of("tiles"),
        joker_of("cards"),
        *SPECIAL_JOKERS,
    )
}


class Deck(Struct):
    """The game's cards, for the page's keys."""

    rules: str
    house: str
    noun: str
    suits: list[Cards]
    copies: int
    joker: str
    jokers: int
    special_jokers: Cards  # every copy
    has_opening: bool
    turn_seconds: int | None


class EnteredMeld(Struct):
    cards: Cards
    fault: str | None
    locked: bool
    stands_for: dict[int, Cards]


class Entered(Struct):
    """The cards in the order of entry. `last` is the meld that is being tapped.

    `points` is what the hand counts.
    """

    table: list[EnteredMeld]
    hand: Cards
    last: int | None
    points: int


class PinnedCard(Struct):
    card: str
    pin: Literal["", "keep", "play"]


class PinnedMeld(Struct):
    cards: Cards
    alone: bool


class Asked(Struct):
    """What is being asked. `keys` is the puzzle to send to `POST /api/solve`."""

    keys: dict[str, Any]
    objective: str
    opened: bool
    hand: list[PinnedCard]
    melds: list[PinnedMeld]
    notes: tuple[str, ...]


class Mistake(Struct):
    field: str
    text: str


class Shown(Struct):
    """`entered` is null if the text cannot be read as cards, and `asked` if there is a mistake."""

    position: Setup
    deck: Deck
    entered: Entered | None
    asked: Asked | None = None
    mistake: Mistake | None = None
    broken_meld: str = ""
    missing_pins: str = ""


def shown(setup: Setup) -> Shown:
    rules, query = setup.game(), setup.question()
    found = Shown(setup, _deck(rules), _entered(setup, rules))
    if found.entered is None and (stranger := _from_another_deck(setup, rules)):
        found.mistake = stranger
        return found
    try:
        found.asked = _asked(puzzle := from_query(query))
    except InputError as error:
        found.mistake = Mistake(_field(query, rules), str(error))
        return found
    for entry in puzzle.position.loose[:1]:
        fault = meld_fault(entry, rules)
        broken = say("{cards} is not a run or a set: {fault}.", cards=say_cards(entry), fault=fault)
        found.broken_meld = capitalized(broken)
    found.missing_pins = _missing_pins(setup)
    return found


def _deck(rules: Rules) -> Deck:
    ranks = rules.ranks
    return Deck(
        rules=rules.name,
        house=format_house(rules.house),
        noun=rules.noun,
        suits=[rules.faces[suit * ranks : (suit + 1) * ranks] for suit in range(rules.suits)],
        copies=rules.copies,
        joker=rules.joker,
        jokers=rules.jokers,
        special_jokers=rules.special_jokers,
        turn_seconds=rules.turn_seconds,
        has_opening=rules.has_opening,
    )


def _entered(setup: Setup, rules: Rules) -> Entered | None:
    with suppress(InputError):
        (table, hand, _), (start, end) = setup.typed(), setup.tapping
        cards = [*cards_in(table), *hand]
        if len(cards) <= 2 * len(rules.deck) and set(cards) <= set(rules.kinds):
            last = end - 1 if 0 <= start < end <= len(table) else None
            melds = [_meld(meld, rules, at == last) for at, meld in enumerate(table)]
            return Entered(melds, hand, last, rules.hand_value(hand))
    return None


def _meld(cards: Meld, rules: Rules, is_being_tapped: bool) -> EnteredMeld:
    is_begun = is_being_tapped and len(cards) < rules.min_meld  # no mistake yet
    fault = None if is_begun else meld_fault(cards, rules)
    cards = arrange(cards, rules)
    is_bound = rules.binds_jokers and is_meld(cards, rules)
    meanings = dict(stands_for(cards, rules)) if is_bound else {}
    if rules.special_jokers and (reading := read_meld(cards, rules)) and reading.cards == cards:
        spans = enumerate(reading.spans or ())
        meanings = {at: span for at, span in spans if span and cards[at].is_joker}
    return EnteredMeld(
        cards=cards,
        fault=fault and capitalized(fault),
        locked=is_bound and is_locked(cards, rules),
        stands_for=dict(meanings),
    )


def _asked(puzzle: Puzzle) -> Asked:
    position, hand, melds = puzzle.position, [], []
    pins = [PinnedCard(card, "keep") for card in puzzle.keep]
    pins += [PinnedCard(card, "play") for card in puzzle.play]
    leave = [in_order(meld) for meld in puzzle.leave]
    for card in position.hand:
        pin = next((pin for pin in pins if pin.card == card), None)
        hand.append(pins.pop(pins.index(pin)) if pin else PinnedCard(card, ""))
    for meld in position.table:
        melds.append(PinnedMeld(meld, alone := in_order(meld) in leave))
        if alone:
            leave.remove(in_order(meld))
    return Asked(puzzle.to_keys(), puzzle.objective, position.opened, hand, melds, position.notes)


def _field(query: dict[str, str], rules: Rules) -> str:
    """The first key with which the position cannot be read."""
    given = {"rules": rules.name}
    for key in filter(query.get, _READING_ORDER.split()):
        try:
            from_query(given := given | {key: query[key]})
        except InputError:
            return key
    return "hand"


def _from_another_deck(setup: Setup, rules: Rules) -> Mistake | None:
    """Someone who has tapped the cards, and then changed the game, has typed nothing wrong."""
    words = f"{setup.table} {setup.hand}".replace("|", " ").split()
    if not (strangers := [word for word in words if word not in rules.kinds]):
        return None
    if not all(word in _EVERY_CARD for word in words):
        return None
    if (card := _EVERY_CARD[strangers[0]]).pieces == rules.pieces:
        text = say("This game has no {card}.", card=say_card(card))
    elif rules.pieces == "tiles":
        text = say("{game} is played with tiles, and these are cards.", game=rules.title)
    else:
        text = say("{game} is played with cards, and these are tiles.", game=rules.title)
    field = "table" if strangers[0] in setup.table.split() else "hand"
    return Mistake(field, sentences(text, say("Press Undo or Clear.")))


def _missing_pins(setup: Setup) -> str:
    _, missing = setup.pins()
    names = [*map(say_cards, missing.leave), *map(say_card, missing.play + missing.keep)]
    if not names:
        return ""
    return say("In your conditions, but no longer there: {cards}.", cards=listed(names))
