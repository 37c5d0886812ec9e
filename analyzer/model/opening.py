"""Which melds some cards could have opened with.

Where the table may be rearranged after an opening, the opening melds need not be there when
the turn ends, so the referee has to find them again.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from analyzer.model.cards import Card, Meld, Table, without
from analyzer.model.melds import is_meld, meld_points, run_from, run_starts
from analyzer.model.rules import Rules


def best_opening(cards: Sequence[Card], rules: Rules) -> tuple[int, Table]:
    """Points and melds from these cards: enough to open, or else as many as there can be."""
    best: tuple[int, Table] = (0, ())
    reached: dict[tuple[Card, ...], int] = {}

    def search(left: tuple[Card, ...], points: int, melds: Table) -> None:
        nonlocal best
        if points > best[0]:
            best = (points, melds)
        at_most = points + sum(card.rank or rules.ranks for card in left)
        if at_most <= best[0] or reached.get(left, -1) >= points:
            return
        reached[left] = points
        for meld in _melds_with_first(left, rules):
            if best[0] >= rules.opening_points:
                return
            search(without(left, meld), points + meld_points(meld, rules), (*melds, meld))
        if best[0] < rules.opening_points:
            search(tuple(card for card in left if card != left[0]), points, melds)

    search(tuple(sorted(cards, key=lambda card: (-card.rank, card.suit))), 0, ())
    return best


def _melds_with_first(cards: tuple[Card, ...], rules: Rules) -> Iterator[Meld]:
    """Melds that hold the first card. Longer runs than these split into two."""
    first, jokers = cards[0], min(cards.count(rules.joker), rules.jokers_per_meld or len(cards))
    same_rank = [card for card in cards[1:] if card.rank == first.rank or card.is_joker]
    for size in range(rules.suits, rules.min_meld - 1, -1):
        for others in dict.fromkeys(combinations(same_rank, size - 1)):
            if is_meld((first, *others), rules):
                yield (first, *others)
    for length in range(2 * rules.min_meld - 1, rules.min_meld - 1, -1):
        for start in run_starts(length, rules):
            run = run_from(max(first.suit, 0), start, length, rules)
            missing = without(run, cards)
            if (first in run or first.is_joker) and len(missing) <= jokers:
                yield without(run, missing) + (rules.joker,) * len(missing)
