"""The rules for table jokers by plain search, sharing no logic with the product.

A laid meld is a tuple of (card, meaning) pairs, and a meaning is a (suit, rank) pair.
"""

from collections import Counter
from functools import cache
from itertools import product

from tests.brute_force import BruteForce, choices, kept, ordered


def face(card):
    return card.suit, card.rank


def shapes(size, rules, suits, ranks):
    """The meanings of each meld of this size, in some suits and ranks; a set in every order."""
    line = list(range(1, rules.ranks + 1))
    line = {"low": line, "high_or_low": [*line, 1], "wrap": line * (size + 1)}[rules.ace]
    if rules.ace == "wrap" or size <= rules.ranks:
        for suit, start in product(suits, range(min(rules.ranks, len(line) - size + 1))):
            yield [(suit, rank) for rank in line[start : start + size]]
    if size <= rules.suits:
        for rank, chosen in product(ranks, product(range(rules.suits), repeat=size)):
            if len(set(chosen)) == size or not rules.distinct_suits:
                yield [(suit, rank) for suit in chosen]


def is_set(laid):
    return laid[0][1][1] == laid[1][1][1]


@cache
def as_it_lies(meld, rules):
    naturals = [card for card in meld if not card.is_joker]
    suits = {card.suit for card in naturals} or range(rules.suits)
    ranks = {card.rank for card in naturals} or range(1, rules.ranks + 1)
    fitting = (
        tuple(zip(meld, shape, strict=True))
        for shape in shapes(
            len(meld), rules, suits, ranks if len(ranks) == 1 or not naturals else ()
        )
        if all(
            card.is_joker or face(card) == meant for card, meant in zip(meld, shape, strict=True)
        )
    )
    return {tuple(sorted(laid)) if is_set(laid) else laid for laid in fitting}


@cache
def in_any_order(cards, rules):
    naturals = [card for card in cards if not card.is_joker]
    found = set(as_it_lies(cards, rules))
    suits = {card.suit for card in naturals} or range(rules.suits)
    for shape in shapes(len(cards), rules, suits, ()):
        by_face = {face(card): card for card in naturals}
        options = [[rules.joker, *([by_face[m]] if m in by_face else [])] for m in shape]
        found |= {
            tuple(zip(order, shape, strict=True))
            for order in product(*options)
            if ordered(order) == cards
        }
    return found


def starts(meld, rules):
    """The meld after each choice of replacements, with the cards that this takes."""
    by_face = {face(card): card for card in rules.faces}
    for laid in as_it_lies(meld, rules):
        if (
            rules.replace_both_suits
            and is_set(laid)
            and len(meld) == 3 == 2 + meld.count(rules.joker)
        ):
            yield laid, []
            rank = laid[0][1][1]
            missing = [(s, rank) for s in range(rules.suits) if by_face[s, rank] not in meld]
            yield from (((), list(pair)) for pair in choices(missing) if len(pair) == 2)
            continue
        for places in choices([at for at, (card, _) in enumerate(laid) if card.is_joker]):
            after = [(by_face[m] if at in places else c, m) for at, (c, m) in enumerate(laid)]
            yield tuple(after), [laid[at][1] for at in places]


def holds(whole, parts):
    """Whether one laid meld is these parts, each in one piece, and perhaps more."""
    if not parts:
        return True
    if any(is_set(part) != is_set(whole) for part in parts):
        return False
    if is_set(whole):
        return not Counter(pair for part in parts for pair in part) - Counter(whole)
    spans = [
        [set(range(at, at + len(p))) for at in range(len(whole)) if whole[at : at + len(p)] == p]
        for p in parts
    ]
    return any(len(set().union(*some)) == sum(map(len, parts)) for some in product(*spans))


def explained(position, played, table, read):
    rules = position.rules
    if rules.joker_moves == "free":
        return True
    sources = list(played)
    if rules.replace_from == "anywhere":
        sources += [card for meld in position.table if rules.joker not in meld for card in meld]
    before = [list(starts(meld, rules)) for meld in position.table if rules.joker in meld]
    after = [read(meld, rules) for meld in table if rules.joker in meld]
    for start in product(*before):
        if Counter(m for _, needs in start for m in needs) - Counter(map(face, sources)):
            continue
        bound = [laid for laid, _ in start if any(card.is_joker for card, _ in laid)]
        for ending in product(*after):
            if rules.joker_moves == "replace":
                if not jokers_of(bound) - jokers_of(ending):
                    return True
                continue
            for homes in product(range(len(ending)), repeat=len(bound)):
                pairs = list(zip(bound, homes, strict=True))
                if all(
                    holds(whole, [part for part, home in pairs if home == at])
                    for at, whole in enumerate(ending)
                ):
                    return True
    return False


def jokers_of(melds):
    return Counter(meant for laid in melds for card, meant in laid if card.is_joker)


def legal_plays(position, alone=()):
    """Each legal choice of cards from the hand, with the most old melds that it can keep."""
    search, rules, found = BruteForce(position), position.rules, {}
    old = [card for meld in position.table for card in meld]
    for played, melds in search.plays().items():
        if not position.may_manipulate:
            found[played] = melds
        elif position.must_open or len(played) <= (rules.max_play or len(played)):
            every = search.tables(ordered([*old, *played]))
            tables = [(kept(position.table, table, rules), table) for table in every]
            for count, table in sorted(tables, reverse=True):
                whole = kept(alone, table, rules) == len(alone)
                if whole and explained(position, played, table, in_any_order):
                    found[played] = count
                    break
    return found
