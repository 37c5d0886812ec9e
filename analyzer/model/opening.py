"""What makes an opening, and which melds some cards could have opened with.

Where the table may be rearranged after an opening, the opening melds need not be there when
the turn ends, so the referee has to find them again.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations

from analyzer.model.cards import CHANGE, DOUBLE, Card, Meld, Table, cards_in, in_order, without
from analyzer.model.melds import is_meld, meld_points, readings
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts
from analyzer.model.shapes import shapes_from
from analyzer.model.special_jokers import has_special, width


def opening_worth(melds: Sequence[Meld], rules: Rules) -> int | None:
    """Their points at the best reading allowed; None if they lack a run that is needed."""
    points = sum(meld_points(meld, rules) for meld in melds)
    if not rules.opening_run:
        return points
    return max(
        (
            points - meld_points(meld, rules) + reading.points
            for meld in melds
            for reading in readings(meld, rules)
            if reading.kind == "run"
        ),
        default=None,
    )


def is_opening(melds: Sequence[Meld], rules: Rules) -> bool:
    if not rules.opening_jokers and any(card.is_joker for card in cards_in(melds)):
        return False
    worth = opening_worth(melds, rules)
    return bool(melds) and worth is not None and worth >= rules.opening_points


def best_opening(cards: Sequence[Card], rules: Rules) -> Table:
    """Melds from these cards: an opening if there is one, or else as near as can be."""
    held = tuple(card for card in cards if rules.opening_jokers or not card.is_joker)
    melds = sorted(short_melds(held, rules), key=lambda meld: -meld_points(meld, rules))
    if not rules.opening_run:
        return _most_points(held, melds, rules.opening_points, rules)
    best: Table = ()
    for run in melds:
        if (worth := opening_worth([run], rules)) is not None:
            rest = _most_points(without(held, run), melds, rules.opening_points - worth, rules)
            best = max(best, (run, *rest), key=lambda some: opening_worth(some, rules) or 0)
            if is_opening(best, rules):
                break
    return best


def _most_points(cards: Meld, melds: list[Meld], enough: int, rules: Rules) -> Table:
    best: tuple[int, Table] = (0, ())
    reached: dict[Meld, int] = {}
    worth = {meld: meld_points(meld, rules) for meld in melds}

    def search(left: Meld, points: int, chosen: Table) -> None:
        nonlocal best
        if points > best[0]:
            best = (points, chosen)
        at_most = points + sum(card.rank or rules.ranks * width(card) for card in left)
        if at_most <= best[0] or reached.get(left, -1) >= points:
            return
        reached[left] = points
        for meld in melds:
            if best[0] >= enough:
                return
            if left[0] in meld and not without(meld, left):
                search(without(left, meld), points + worth[meld], (*chosen, meld))
        if best[0] < enough:
            search(tuple(card for card in left if card != left[0]), points, chosen)

    search(tuple(sorted(cards, key=lambda card: (-card.rank, card.suit))), 0, ())
    return best[1]


def short_melds(cards: Meld, rules: Rules) -> list[Meld]:
    """The melds of these cards, each sorted. Longer ones than these can be parted in two."""
    found = [*_runs(cards, rules), *_sets(cards, rules)]
    if has_special(cards, rules):
        copies, jokers = Counter(cards), cards.count(rules.joker)
        for shape in (shape for shape in shapes_from(copies, rules) if shape.is_short):
            naturals = [tile for tile in shape.tiles if not tile.is_special]
            found += [
                (*without(shape.tiles, wild), *[rules.joker] * count)
                for count in range(jokers + 1)
                for wild in combinations(naturals, count)
            ]
    melds = dict.fromkeys(map(in_order, found))
    return [meld for meld in melds if not without(meld, cards) and is_meld(meld, rules)]


def _sets(cards: Meld, rules: Rules) -> Iterator[Meld]:
    for rank in range(1, rules.ranks + 1):
        alike = in_order(card for card in cards if card.rank == rank or card == rules.joker)
        for size in range(rules.min_meld, rules.suits + 1):
            yield from dict.fromkeys(combinations(alike, size))


def _runs(cards: Meld, rules: Rules) -> Iterator[Meld]:
    def grown(run: Meld, start: int, suit: int, left: Meld) -> Iterator[Meld]:
        if (length := sum(map(width, run))) and start not in run_starts(length, rules):
            return
        if len(run) >= rules.min_meld:
            yield run
        for card in (*run_from(suit, start + length, 1, rules), rules.joker, DOUBLE, CHANGE):
            if card in left and len(run) < 2 * rules.min_meld - 1:
                others = [other for other in range(rules.suits) if other != suit]
                for after in others if card == CHANGE else [suit]:
                    yield from grown((*run, card), start, after, without(left, [card]))

    for suit in range(rules.suits):
        for start in run_starts(rules.min_meld, rules):
            yield from grown((), start, suit, cards)
