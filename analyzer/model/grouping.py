"""Cards entered one after another, cut into the melds that were meant."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from analyzer.model.cards import Card, Meld, Table
from analyzer.model.melds import read_meld
from analyzer.model.rules import Rules
from analyzer.model.special_jokers import has_special

# What each kind of group costs. The cheapest grouping of all the cards wins.
_MELD = 2
_OUT_OF_ORDER = 3  # so r4 r5 r6 r1 r2 r3 is two runs, and r1 to r6 is one
_LOOPS = 60  # a run that goes round where runs may not: kept whole, so that the referee says that
_UNFINISHED = 50  # the last group, which later cards may complete
_BROKEN = 100


def group_taps(cards: Sequence[Card], rules: Rules) -> Table:
    """The cards in the same order. They are all in melds if any cutting allows that."""
    costs, starts = [0], [0]
    for end in range(1, len(cards) + 1):
        options = []
        for start in range(end - 1, -1, -1):
            group = tuple(cards[start:end])
            if not _may_belong_together(group, rules):
                break
            options.append((costs[start] + _cost(group, rules, end == len(cards)), -start))
        cost, start = min(options)
        costs.append(cost)
        starts.append(-start)
    groups, end = [], len(cards)
    while end:
        groups.append(tuple(cards[starts[end] : end]))
        end = starts[end]
    return tuple(reversed(groups))


def _may_belong_together(cards: Meld, rules: Rules) -> bool:
    if has_special(cards, rules):
        return len(cards) <= rules.ranks + 2
    naturals = [card for card in cards if not card.is_joker]
    repeats = len(set(naturals)) < len(naturals)
    if len({card.rank for card in naturals}) <= 1 and len(cards) <= rules.suits:
        return not (repeats and rules.distinct_suits)
    return len({card.suit for card in naturals}) <= 1 and (rules.ace != "low" or not repeats)


def _goes_round(cards: Meld, rules: Rules) -> bool:
    reading = read_meld(cards, _looping(rules))
    return reading is not None and reading.kind == "run" and reading.cards in (cards, cards[::-1])


@lru_cache(maxsize=8)
def _looping(rules: Rules) -> Rules:
    return replace(rules, ace="wrap", double_jokers=0, change_jokers=0, mirror_jokers=0)


def _cost(cards: Meld, rules: Rules, is_last: bool) -> int:
    if reading := read_meld(cards, rules):
        backward = read_meld(cards[::-1], rules) or reading
        in_order = reading.kind == "set" or cards in (reading.cards, backward.cards[::-1])
        return _MELD + _OUT_OF_ORDER * (not in_order)
    if rules.ace != "wrap" and not has_special(cards, rules) and _goes_round(cards, rules):
        return _LOOPS
    if is_last and len(cards) < rules.min_meld:
        return _UNFINISHED + len(cards) * _OUT_OF_ORDER
    return _UNFINISHED + _BROKEN * len(cards)
