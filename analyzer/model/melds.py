"""What a group of cards can be read as: a run, a set, or nothing."""

from collections.abc import Iterator, Sequence

from analyzer.model.cards import Card, Meld, card_of, in_order
from analyzer.model.rules import Rules
from analyzer.model.runs import Reading as Reading
from analyzer.model.runs import run_from, run_starts
from analyzer.model.special_jokers import has_special, read_as_it_lies, special_readings


def is_set(meanings: Sequence[Card]) -> bool:
    """Whether a meld without jokers is a set and not a run."""
    return meanings[0].rank == meanings[1].rank


def has_too_many_jokers(cards: Sequence[Card], rules: Rules) -> bool:
    return rules.jokers_per_meld is not None and cards.count(rules.joker) > rules.jokers_per_meld


def readings(cards: Sequence[Card], rules: Rules) -> Iterator[Reading]:
    """Every legal reading of these cards, in whatever order they come."""
    if has_special(cards, rules):
        yield from special_readings(in_order(cards), rules)
    elif len(cards) >= rules.min_meld and not has_too_many_jokers(cards, rules):
        naturals = [card for card in cards if not card.is_joker]
        yield from _as_runs(len(cards), naturals, rules)
        yield from _as_sets(cards, naturals, rules)


def _as_runs(length: int, naturals: list[Card], rules: Rules) -> Iterator[Reading]:
    suits = {card.suit for card in naturals} or {0}
    if len(suits) > 1:
        return
    suit, ranks = suits.pop(), rules.ranks
    for start in run_starts(length, rules):
        laid = [rules.joker] * length
        for card in naturals:
            place = (card.rank - start) % ranks
            while place < length and not laid[place].is_joker:
                place += ranks  # a looping run passes this rank again
            if place >= length:
                break
            laid[place] = card
        else:
            yield Reading("run", tuple(laid), run_from(suit, start, length, rules))


def _as_sets(cards: Sequence[Card], naturals: list[Card], rules: Rules) -> Iterator[Reading]:
    ranks = {card.rank for card in naturals}
    suits = {card.suit for card in naturals}
    if len(cards) > rules.suits or len(ranks) > 1:
        return
    if rules.distinct_suits and len(suits) < len(naturals):
        return
    ordered = iter(in_order(naturals))
    laid = tuple([card if card.is_joker else next(ordered) for card in cards])
    for rank in ranks or range(1, rules.ranks + 1):
        spare = (card_of(rules.pieces, s, rank) for s in range(rules.suits) if s not in suits)
        yield Reading("set", laid, tuple([next(spare) if c.is_joker else c for c in laid]))


def _is_plain_meld(cards: Sequence[Card], rules: Rules) -> bool:
    """A quick yes for the usual meld: no joker, in order, and no turn past the top rank."""
    first, last = cards[0], cards[-1]
    if first.suit == last.suit:
        codes = [card.code for card in cards]
        is_in_a_row = codes == list(range(first.code, first.code + len(cards)))
        return is_in_a_row and first.rank > (rules.ace == "high")
    suit = -1
    for card in cards:
        if card.rank != first.rank or card.suit <= suit:
            return False
        suit = card.suit
    return True


def is_meld(cards: Sequence[Card], rules: Rules) -> bool:
    return len(cards) >= rules.min_meld and (
        _is_plain_meld(cards, rules) or next(readings(cards, rules), None) is not None
    )


def read_meld(cards: Sequence[Card], rules: Rules) -> Reading | None:
    """The reading closest to how the cards lie: a joker keeps its place where that is legal."""
    written = tuple(cards)
    if len(written) >= rules.min_meld and _is_plain_meld(written, rules):
        return Reading("run" if written[0].suit == written[-1].suit else "set", written, written)

    if has_special(written, rules):
        others = special_readings(in_order(written), rules)
        best = max(others, key=lambda reading: reading.points, default=None)
        return best and (read_as_it_lies(written, rules) or best)

    def closeness(reading: Reading) -> tuple[bool, int, int]:
        in_place = sum(
            a.is_joker and b.is_joker for a, b in zip(written, reading.cards, strict=True)
        )
        return reading.cards == written, in_place, reading.points

    if _lies_as_long_run(written, rules) and not has_too_many_jokers(written, rules):
        first = next(place for place, card in enumerate(written) if not card.is_joker)
        start = written[first].rank - first
        return Reading("run", written, run_from(written[first].suit, start, len(written), rules))
    found = list(readings(written, rules))
    if rules.binds_jokers and all(reading.cards != written for reading in found):
        # A run written downwards says what its joker stands for just as well.
        found = [reading for reading in found if reading.cards == written[::-1]] or found
    return max(found, key=closeness, default=None)


def _lies_as_long_run(cards: Meld, rules: Rules) -> bool:
    """A run of more than a lap has several places for one rank, so its order is its own."""
    if rules.ace != "wrap" or len(cards) <= max(rules.ranks, rules.min_meld - 1):
        return False
    starts = {
        (card.suit, (card.rank - place) % rules.ranks)
        for place, card in enumerate(cards)
        if not card.is_joker
    }
    return len(starts) == 1


def arrange(cards: Sequence[Card], rules: Rules) -> Meld:
    """The cards in a meld's order, or as they came if they are no meld."""
    reading = read_meld(cards, rules)
    return reading.cards if reading else tuple(cards)


def meld_points(cards: Sequence[Card], rules: Rules) -> int:
    """What the meld is worth in an opening, at its best reading; 0 if it is no meld."""
    return max((reading.points for reading in readings(cards, rules)), default=0)
