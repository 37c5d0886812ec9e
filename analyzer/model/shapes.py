"""The sets and mirrors that some tiles could make, in a game with special jokers.

A shape names the tiles that it needs. Any of them but a special joker may be a plain joker.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, pairwise
from typing import NamedTuple

from analyzer.model.cards import DOUBLE, MIRROR, Card, Meld, cards_in, in_order, without
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts

Copies = Mapping[Card, int]  # of every kind of tile, jokers too


class Shape(NamedTuple):
    tiles: Meld  # sorted
    points: int
    is_short: bool = True  # or else it can be parted into smaller melds


def jokers_needed(tiles: Meld, copies: Copies) -> int:
    """For sorted tiles. It is past any supply if a special joker is missing."""
    missing, before = 0, None
    for tile in tiles:
        missing += (copies[tile] <= (tile is before)) * (100 if tile.is_special else 1)
        before = tile
    return missing


def shapes_from(copies: Copies, rules: Rules) -> Iterator[Shape]:
    """Those for which there are tiles enough."""
    jokers, doubles = copies[rules.joker], copies[DOUBLE]
    yield from _sets(copies, rules)
    for side, is_run in _sides(copies, jokers + 2 * doubles, rules) if copies[MIRROR] else ():
        for shape in _mirrors(side, is_run, doubles, rules):
            if jokers_needed(shape.tiles, copies) <= jokers:
                yield shape


def _sets(copies: Copies, rules: Rules) -> Iterator[Shape]:
    """They name a tile that is not there only where no other would do."""
    for rank in range(1, rules.ranks + 1):
        tiles = rules.faces[rank - 1 :: rules.ranks]
        held = [tile for tile in tiles if copies[tile]]
        for doubles in range(copies[DOUBLE] + 1):
            most = min(rules.suits - 2 * doubles, len(held) + copies[rules.joker])
            for size in range(max(rules.min_meld - doubles, 0), most + 1):
                choices: Iterable[Meld] = combinations(held, size)
                if size > len(held):
                    choices = [in_order([*held, *without(tiles, held)][:size])]
                for some in choices:
                    yield Shape((*some, *[DOUBLE] * doubles), rank * (size + 2 * doubles))


def _sides(copies: Copies, spare: int, rules: Rules) -> Iterator[tuple[Meld, bool]]:
    """Stretches of runs and parts of sets, of which jokers could make up a second copy."""
    short = {card: max(2 - copies[card], 0) for card in rules.faces}
    for suit in range(rules.suits):
        line = run_from(suit, run_starts(rules.ranks, rules)[0], rules.ranks, rules)
        for first in range(len(line)):
            missing = 0
            for last in range(first, len(line)):
                if (missing := missing + short[line[last]]) > spare:
                    break
                yield line[first : last + 1], True
    for rank in range(rules.ranks):
        for size in range(2, rules.suits + 1):
            for some in combinations(rules.faces[rank :: rules.ranks], size):
                if sum([short[card] for card in some]) <= spare:
                    yield some, False


@lru_cache(maxsize=8192)
def _mirrors(side: Meld, is_run: bool, doubles: int, rules: Rules) -> list[Shape]:
    pairs = list(pairwise(side) if is_run else combinations(side, 2))
    points, found = 2 * sum(card.rank for card in side), {}
    for count in range(doubles + 1):
        # From a longer side, a whole meld can be taken at each end.
        is_short = len(side) <= rules.min_meld + count + (rules.min_meld - 2) // 2
        for covered in combinations_with_replacement(pairs, count):
            tiles = in_order([*without(side * 2, cards_in(covered)), *[DOUBLE] * count, MIRROR])
            if len(tiles) >= rules.min_meld:
                found[tiles] = Shape(tiles, points, is_short)
    return list(found.values())
