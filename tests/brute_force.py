"""A slow second opinion, written from the rules and sharing no logic with the product."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations


def meld_worth(cards, rules):
    """The points of a meld at its best reading, or None if it is no meld."""
    naturals = [card for card in cards if not card.is_joker]
    size, worths = len(cards), []
    if size < rules.min_meld or size - len(naturals) > (rules.jokers_per_meld or size):
        return None
    repeats = len({card.suit for card in naturals}) < len(naturals)
    if size <= rules.suits and not (rules.distinct_suits and repeats):
        for rank in range(1, rules.ranks + 1):
            if all(card.rank == rank for card in naturals):
                worths.append(rank * size)
    if len({card.suit for card in naturals}) <= 1:
        line = list(range(1, rules.ranks + 1))
        line = {"low": line, "high_or_low": [*line, 1], "wrap": line * (size + 1)}[rules.ace]
        for start in range(min(rules.ranks, len(line) - size + 1)):
            run = line[start : start + size]
            fits = not Counter(card.rank for card in naturals) - Counter(run)
            if fits and (rules.ace == "wrap" or size <= rules.ranks):
                worths.append(sum(run))
    return max(worths, default=None)


class BruteForce:
    def __init__(self, position):
        self.position, self.rules = position, position.rules
        self.worth = cache(lambda cards: meld_worth(cards, self.rules))
        self.tables = cache(self._tables)

    def _tables(self, cards):
        """Every way to put all of these sorted cards into melds."""
        if not cards:
            return [()]
        first, rest = cards[0], cards[1:]
        friends = [
            card
            for card in rest
            if first.is_joker or card.is_joker or card.suit == first.suit or card.rank == first.rank
        ]
        return [
            ((first, *others), *table)
            for others in choices(friends)
            if self.worth((first, *others)) is not None
            for table in self.tables(ordered((Counter(rest) - Counter(others)).elements()))
        ]

    def opens(self, cards):
        tables = self.tables(cards)
        return any(sum(map(self.worth, table)) >= self.rules.opening_points for table in tables)

    def plays(self):
        """Each legal choice of cards from the hand, with the most old melds that it can keep."""
        position, found = self.position, {}
        old = [card for meld in position.table for card in meld]
        must_open = not position.opened and self.rules.opening_points
        for played in filter(None, choices(ordered(position.hand))):
            if must_open and not self.rules.manipulate_after_opening:
                if self.opens(played):
                    found[played] = len(position.table)
            elif not must_open or any(map(self.opens, choices(played))):
                tables = self.tables(ordered([*old, *played]))
                if tables:
                    found[played] = max(kept(position.table, t, self.rules) for t in tables)
        return found


def ordered(cards):
    return tuple(sorted(cards, key=lambda card: card.code))


def choices(cards):
    sizes = range(len(cards) + 1)
    return list(dict.fromkeys(choice for size in sizes for choice in combinations(cards, size)))


def holds(new, old, rules):
    """Whether the new meld can lie with all of the old one together."""
    if Counter(old) - Counter(new):
        return False
    is_plain_run = not any(card.is_joker for card in old) and old[0].rank != old[1].rank
    if not is_plain_run or len(new) <= rules.ranks or len(old) % rules.ranks == 0:
        return True
    # A run of over a lap may have all of its cards, and no way to lay them side by side.
    others = Counter(card.rank for card in new if not card.is_joker) - Counter(c.rank for c in old)
    for before in range(len(new) - len(old) + 1):
        places = [*range(-before, 0), *range(len(old), len(new) - before)]
        if not others - Counter((old[0].rank - 1 + at) % rules.ranks + 1 for at in places):
            return True
    return False


def kept(old_melds, table, rules):
    homes = [*table, *[()] * (len(old_melds) - 1)][: len(table) + len(old_melds)]
    return max(
        (
            sum(holds(new, old, rules) for old, new in zip(old_melds, order, strict=True))
            for order in permutations(homes, len(old_melds))
        ),
        default=0,
    )
