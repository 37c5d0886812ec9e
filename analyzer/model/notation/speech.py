"""Cards as a player says them: "6♥", "red 5", "4♥–8♥"."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from analyzer.model.cards import COLOUR_NAMES, RANK_NAMES, SUIT_SYMBOLS, Card
from analyzer.model.notation.words import NUMBER_PLURALS

_COURTS = {1: "aces", 11: "jacks", 12: "queens", 13: "kings"}


def say_card(card: Card) -> str:
    if card.is_joker:
        return "joker"
    if card.pieces == "tiles":
        return f"{COLOUR_NAMES[card.suit]} {card.rank}"
    return RANK_NAMES[card.rank - 1] + SUIT_SYMBOLS[card.suit]


def say_list(words: Iterable[str], last: str = "and") -> str:
    *first, final = words
    return f"{', '.join(first)} {last} {final}" if first else final


def say_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def say_cards(cards: Sequence[Card]) -> str:
    """Cards that lie together: "7♥ 8♥", "4♥–8♥", "red 4–8", "black, blue and red 9"."""
    first, last = cards[0], cards[-1]
    in_a_row = (
        len(cards) >= 3
        and len(set(cards)) == len(cards)
        and all(
            a.suit == b.suit
            and (a.rank + 1 == b.rank or (a.pieces, a.rank, b.rank) == ("cards", 13, 1))
            for a, b in pairwise(cards)
        )
    )
    if first.pieces == "cards":
        if in_a_row:
            return f"{say_card(first)}–{say_card(last)}"
        return " ".join(map(say_card, cards))
    if in_a_row:
        return f"{say_card(first)}–{last.rank}"
    if len(cards) == 2 and (first.is_joker or last.is_joker):
        return say_list(map(say_card, cards))
    naturals = [card for card in cards if not card.is_joker]
    if len({card.suit for card in naturals}) == 1:
        words = ["joker" if card.is_joker else str(card.rank) for card in cards]
        words[cards.index(naturals[0])] = say_card(naturals[0])
        gaps = len(naturals) == len(cards) and any(a.rank + 1 != b.rank for a, b in pairwise(cards))
        return say_list(words) if gaps else " ".join(words)
    if len(naturals) == len(cards) and len({card.rank for card in cards}) == 1:
        return f"{say_list(COLOUR_NAMES[card.suit] for card in cards)} {first.rank}"
    return ", ".join(map(say_card, cards))


def say_run(cards: Sequence[Card]) -> str:
    """A run without jokers, by its ends."""
    first, last = cards[0], cards[-1]
    laps = f" ({len(cards)} {first.pieces})" * (len(set(cards)) < len(cards))
    return f"{say_card(first)}–{last.rank if first.pieces == 'tiles' else say_card(last)}{laps}"


def say_some(cards: Sequence[Card]) -> str:
    """Cards that need not lie together: "blue 5, 7 and joker", "red 1–3 and 8"."""
    naturals = [card for card in cards if not card.is_joker]
    jokers = ["joker"] * (len(cards) - len(naturals))
    is_set = len({card.rank for card in naturals}) == 1 and len(set(naturals)) == len(naturals)
    if is_set and naturals[0].pieces == "tiles":
        return say_list([say_cards(naturals), *jokers])
    rows: list[list[Card]] = []
    for card in naturals:
        if rows and rows[-1][-1].code + 1 == card.code and card.rank > 1:
            rows[-1].append(card)
        else:
            rows.append([card])
    rows = [part for row in rows for part in ([row] if len(row) > 2 else [[card] for card in row])]
    words = [say_run(row) if len(row) > 1 else say_card(row[0]) for row in rows]
    if naturals and naturals[0].pieces == "tiles" and len({card.suit for card in naturals}) == 1:
        words[1:] = [word.partition(" ")[2] for word in words[1:]]
    return say_list([*words, *jokers])


def say_rank(card: Card) -> str:
    """Several of this card's rank: "sevens", "queens"."""
    if card.pieces == "cards" and card.rank in _COURTS:
        return _COURTS[card.rank]
    return NUMBER_PLURALS.get(card.rank, f"{card.rank}s")
