"""Cards as a player says them: "6♥", "red 5", "4♥–8♥"."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise

from analyzer.language import Message, listed, say, say_in, say_n, sentences
from analyzer.model.cards import CHANGE, DOUBLE, MIRROR, RANK_NAMES, SUIT_SYMBOLS, Card, Pieces


def say_piece(pieces: Pieces) -> Message:
    """The word "tile" or "card", as a value for a sentence."""
    return say("tile") if pieces == "tiles" else say("card")


def say_pieces(pieces: Pieces, count: int | None = None) -> Message:
    """The word "tiles" or "cards", or with a count "1 tile" and "3 cards"."""
    if count is None:
        return say("tiles") if pieces == "tiles" else say("cards")
    if pieces == "tiles":
        return say_n("{count} tile", "{count} tiles", count)
    return say_n("{count} card", "{count} cards", count)


def say_points(count: int) -> Message:
    return say_n("{count} point", "{count} points", count)


@cache
def say_suit(pieces: Pieces, suit: int) -> Message:
    """As in "hearts" or "red"."""
    if pieces == "cards":
        return (say("clubs"), say("diamonds"), say("hearts"), say("spades"))[suit]
    first = say("black"), say("blue"), say("orange"), say("red")
    return (*first, say("green"), say("magenta"), say("white"), say("cyan"))[suit]


def _coloured(colour: str, numbers: object) -> Message:
    return say("{colour} {numbers}", colour=colour, numbers=numbers)


def _span(first: object, last: object) -> Message:
    return say("{first}–{last}", first=first, last=last)


@lru_cache(maxsize=512)
def say_card(card: Card) -> Message:
    if card.is_joker:
        names = {DOUBLE: say("double joker"), CHANGE: say("colour-change joker")}
        return (names | {MIRROR: say("mirror joker")}).get(card, say("joker"))
    if card.pieces == "tiles":
        return _coloured(say_suit("tiles", card.suit), card.rank)
    letters = {
        1: say_in("the letter on an ace", "A"),
        11: say_in("the letter on a jack", "J"),
        12: say_in("the letter on a queen", "Q"),
        13: say_in("the letter on a king", "K"),
    }
    rank = letters.get(card.rank, RANK_NAMES[card.rank - 1])
    return _left_to_right(sentences(rank, SUIT_SYMBOLS[card.suit], gap=""))


def _left_to_right(cards: str) -> Message:
    """A language that is written from the right adds marks here, so that cards keep their order."""
    return say_in("playing cards, from left to right", "{cards}", cards=cards)


def say_cards(cards: Sequence[Card]) -> Message:
    """Cards that lie together: "7♥ 8♥", "4♥–8♥", "red 4–8", "black, blue and red 9"."""
    first, last = cards[0], cards[-1]
    in_a_row = (
        len(cards) >= 3
        and len(set(cards)) == len(cards)
        and all(
            a.suit == b.suit >= 0
            and (a.rank + 1 == b.rank or (a.pieces, a.rank, b.rank) == ("cards", 13, 1))
            for a, b in pairwise(cards)
        )
    )
    if in_a_row:
        return say_run(cards)
    if first.pieces == "cards":
        return _left_to_right(sentences(*map(say_card, cards)))
    if any(card.is_special for card in cards):
        return listed(map(say_card, cards), ",")
    if len(cards) == 2 and (first.is_joker or last.is_joker):
        return listed(map(say_card, cards))
    naturals = [card for card in cards if not card.is_joker]
    if len({card.suit for card in naturals}) == 1:
        words = [say_card(card) if card.is_joker else str(card.rank) for card in cards]
        words[cards.index(naturals[0])] = say_card(naturals[0])
        gaps = len(naturals) == len(cards) and any(a.rank + 1 != b.rank for a, b in pairwise(cards))
        return listed(words) if gaps else sentences(*words)
    if len(naturals) == len(cards) and len({card.rank for card in cards}) == 1:
        return _coloured(listed(say_suit("tiles", card.suit) for card in cards), first.rank)
    return listed(map(say_card, cards), ",")


def say_run(cards: Sequence[Card]) -> Message:
    """A run without jokers, by its ends."""
    first, last = cards[0], cards[-1]
    if len({card.suit for card in cards}) > 1:  # it has a colour-change joker
        return say("{first} to {last}", first=say_card(first), last=say_card(last))
    if first.pieces == "tiles":
        run = _coloured(say_suit("tiles", first.suit), _span(first.rank, last.rank))
    else:
        run = _span(say_card(first), say_card(last))
    if len(set(cards)) == len(cards):
        return run
    return say("{run} ({length})", run=run, length=say_pieces(first.pieces, len(cards)))


def say_some(cards: Sequence[Card]) -> Message:
    """Cards that need not lie together: "blue 5, 7 and joker", "red 1–3 and 8"."""
    naturals = [card for card in cards if not card.is_joker]
    jokers = [say_card(card) for card in cards if card.is_joker]
    is_set = len({card.rank for card in naturals}) == 1 and len(set(naturals)) == len(naturals)
    if is_set and naturals[0].pieces == "tiles":
        return listed([say_cards(naturals), *jokers])
    rows: list[list[Card]] = []
    for card in naturals:
        if rows and rows[-1][-1].code + 1 == card.code and card.rank > 1:
            rows[-1].append(card)
        else:
            rows.append([card])
    rows = [part for row in rows for part in ([row] if len(row) > 2 else [[card] for card in row])]
    words: list[str] = [say_run(row) if len(row) > 1 else say_card(row[0]) for row in rows]
    if naturals and naturals[0].pieces == "tiles" and len({card.suit for card in naturals}) == 1:
        words[1:] = [
            _span(row[0].rank, row[-1].rank) if len(row) > 1 else str(row[0].rank)
            for row in rows[1:]
        ]
    return listed([*words, *jokers])


def say_rank(card: Card) -> Message:
    """Several of this card's rank: "sevens", "queens"."""
    courts = {1: say("aces"), 11: say("jacks"), 12: say("queens"), 13: say("kings")}
    if card.pieces == "cards" and card.rank in courts:
        return courts[card.rank]
    names = (
        *(say("ones"), say("twos"), say("threes"), say("fours"), say("fives"), say("sixes")),
        *(say("sevens"), say("eights"), say("nines"), say("tens"), say("elevens")),
        *(say("twelves"), say("thirteens")),
    )
    return names[card.rank - 1] if card.rank <= len(names) else say("{rank}s", rank=card.rank)
