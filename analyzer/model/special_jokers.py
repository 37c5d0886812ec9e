"""Melds with the double, colour-change and mirror jokers of Rummikub Twist."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement

from analyzer.model.cards import (
    CHANGE,
    DOUBLE,
    MIRROR,
    SPECIAL_JOKERS,
    Card,
    Meld,
    cards_in,
    without,
)
from analyzer.model.rules import Rules
from analyzer.model.runs import Kind, Reading, run_from, run_starts

_SPECIAL = frozenset(SPECIAL_JOKERS)
Places = list[Card | None]  # the tile that each place has, or None where a joker is


def has_special(cards: Sequence[Card], rules: Rules) -> bool:
    return rules.pieces == "tiles" and not _SPECIAL.isdisjoint(cards)


def width(card: Card) -> int:
    """How many tiles it stands for."""
    return 2 if card == DOUBLE else 0 if card == MIRROR else 1


@lru_cache(maxsize=4096)
def special_readings(cards: Meld, rules: Rules) -> tuple[Reading, ...]:
    """The legal readings of these cards in any order: at least one for each kind and worth."""
    if len(cards) < rules.min_meld:
        return ()
    if MIRROR not in cards:
        orders = _run_orders(cards, rules)
        return (
            *(r for order, start in orders if (r := _as_run(order, start, rules))),
            *_as_sets(cards, rules),
        )
    if CHANGE in cards or cards.count(MIRROR) > 1:
        return ()
    return tuple(r for order in _mirror_orders(cards, rules) for r in _as_mirrors(order, rules))


def read_as_it_lies(cards: Meld, rules: Rules) -> Reading | None:
    """For cards that are a meld in some order: the best reading in just this order, if any."""
    if MIRROR in cards:
        found = [*_as_mirrors(cards, rules)]
    else:
        starts = run_starts(sum(map(width, cards)), rules)
        found = [r for start in starts if (r := _as_run(cards, start, rules))]
        found += _as_sets(cards, rules)
    return max(found, key=lambda reading: reading.points, default=None)


def _reading(kind: Kind, cards: Meld, meanings: Meld) -> Reading:
    ends = accumulate(map(width, cards))
    spans = tuple(meanings[end - width(card) : end] for card, end in zip(cards, ends, strict=True))
    return Reading(kind, cards, meanings, spans)


def _places(cards: Sequence[Card]) -> Places:
    return [None if card.is_joker else card for card in cards for _ in range(width(card))]


def _fits(places: Places, meanings: Sequence[Card]) -> bool:
    return all(card in (None, meant) for card, meant in zip(places, meanings, strict=True))


def _as_run(cards: Meld, start: int, rules: Rules) -> Reading | None:
    """In this order. A colour-change joker is given the colour before it."""
    stretches: list[list[Card]] = [[]]
    for card in cards:
        stretches[-1].append(card)
        stretches += [[]] * (card == CHANGE)
    known = [next((c.suit for c in stretch if not c.is_joker), None) for stretch in stretches]
    meanings: Meld = ()
    before = None
    for stretch, suit, after in zip(stretches, known, [*known[1:], None], strict=True):
        if suit is None:
            suit = next(other for other in range(rules.suits) if other not in (before, after))
        elif suit == before:
            return None
        meanings += run_from(suit, start + len(meanings), sum(map(width, stretch)), rules)
        before = suit
    return _reading("run", cards, meanings) if _fits(_places(cards), meanings) else None


def _run_orders(cards: Meld, rules: Rules) -> Iterator[tuple[Meld, int]]:
    """Each way to put the jokers in the places that the other tiles leave, with its start."""
    length, naturals = sum(map(width, cards)), [card for card in cards if not card.is_joker]

    def filled(at: int, places: dict[int, Card], jokers: Meld) -> Iterator[Meld]:
        if at >= length:
            yield ()
        elif at in places:
            yield from ((places[at], *rest) for rest in filled(at + 1, places, jokers))
        else:
            for joker in dict.fromkeys(jokers):
                if joker != DOUBLE or (at + 1 < length and at + 1 not in places):
                    rests = filled(at + width(joker), places, without(jokers, [joker]))
                    yield from ((joker, *rest) for rest in rests)

    for start in run_starts(length, rules):
        places = {(card.rank - start) % rules.ranks: card for card in naturals}
        if len(places) == len(naturals) and all(place < length for place in places):
            yield from ((order, start) for order in filled(0, places, without(cards, naturals)))


def _set_parts(places: Places, rules: Rules) -> Iterator[Meld]:
    """What these places stand for as a set or a part of one, for each rank that they allow."""
    known = [card for card in places if card]
    ranks = {card.rank for card in known}
    if len(places) <= rules.suits and len(ranks) <= 1 and len(set(known)) == len(known):
        for rank in ranks or range(1, rules.ranks + 1):
            spare = iter(without(rules.faces[rank - 1 :: rules.ranks], known))
            yield tuple([card or next(spare) for card in places])


def _as_sets(cards: Meld, rules: Rules) -> Iterator[Reading]:
    for meanings in _set_parts(_places(cards), rules) if CHANGE not in cards else ():
        yield _reading("set", cards, meanings)


def _as_mirrors(cards: Meld, rules: Rules) -> Iterator[Reading]:
    """In this order."""
    at = cards.index(MIRROR)
    left, right = _places(cards[:at]), _places(cards[at + 1 :])[::-1]
    if len(left) != len(right):
        return
    side = [one or other for one, other in zip(left, right, strict=True)]
    suits = {card.suit for card in side if card} or {0}
    runs = [
        run_from(s, start, len(side), rules)
        for s in suits
        for start in run_starts(len(side), rules)
    ]
    for meanings in (*runs, *(run[::-1] for run in runs), *_set_parts(side, rules)):
        if _fits(left, meanings) and _fits(right, meanings):
            yield _reading("mirror", cards, meanings + meanings[::-1])


def _mirror_orders(cards: Meld, rules: Rules) -> Iterator[Meld]:
    length, is_odd = divmod(sum(map(width, cards)), 2)
    naturals = [card for card in cards if not card.is_joker]
    known = sorted(dict.fromkeys(naturals), key=lambda card: -naturals.count(card))
    if is_odd or len(known) > length or any(naturals.count(card) > 2 for card in known):
        return
    sides: list[Places] = []
    if len({card.rank for card in known}) <= 1:
        # Two double jokers may have to overlap in a place that has no tile on either side.
        blanks: Places = [None] * (length - len(known))
        sides += [[*known, *blanks], [*known[:-1], *blanks, *known[-1:]]]
    if len({card.suit for card in known}) == 1:
        runs = (run_from(known[0].suit, s, length, rules) for s in run_starts(length, rules))
        sides += [
            [c if c in known else None for c in run] for run in runs if set(known) <= set(run)
        ]
    for side in sides:
        for doubles in combinations_with_replacement(range(length - 1), cards.count(DOUBLE)):
            if order := _mirror_of(side, doubles, naturals, rules):
                yield order


def _mirror_of(side: Places, doubles: Sequence[int], naturals: list[Card], rules: Rules) -> Meld:
    """With a double joker from each of these places, the first on the right; () if none fits."""
    halves: list[list[list[Card]]] = [[[rules.joker] for _ in side] for _ in range(2)]
    for half, at in zip(halves[::-1], doubles, strict=False):
        half[at], half[at + 1] = [DOUBLE], []
    for card in naturals:
        at = side.index(card)
        if not (free := [half for half in halves if half[at] == [rules.joker]]):
            return ()
        free[0][at] = [card]
    return (*cards_in(halves[0]), MIRROR, *cards_in(halves[1])[::-1])
