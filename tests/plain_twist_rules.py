"""Twist by plain search: every row of tiles is tried. It shares no logic with the product."""

from collections import Counter, defaultdict
from functools import cache


def rows(tiles, rules):
    """Each run or part of a set in these tiles, of any length, as (kind, tiles, meanings)."""
    numbers = list(range(1, rules.ranks + 1))
    numbers = numbers[1:] + numbers[:1] if rules.ace == "high" else numbers

    def options(left, wanted):
        """A tile for the next one or two places."""
        for tile in set(left):
            places = wanted[: 2 if tile == "double" else 1]
            has_room = places and tile != "mirror" and (tile != "double" or len(places) == 2)
            if has_room and (tile.is_joker or (tile.suit, tile.rank) == places[0]):
                yield tile, places, left - Counter([tile])

    def run(row, meant, left, suit, at):
        yield "run", row, meant
        for tile, places, rest in options(left, [(suit, n) for n in numbers[at:]]):
            for after in set(range(rules.suits)) - {suit} if tile == "change" else [suit]:
                yield from run((*row, tile), meant + tuple(places), rest, after, at + len(places))

    def group(row, meant, left, rank):
        yield "set", row, meant
        free = [(suit, rank) for suit in range(rules.suits) if (suit, rank) not in meant]
        for wanted in [[a, b] for a in free for b in free if a != b] or [free]:
            for tile, places, rest in options(left, wanted):
                if tile != "change" and (key := (*row, tile, *meant, *places)) not in seen:
                    seen.add(key)
                    yield from group((*row, tile), meant + tuple(places), rest, rank)

    held, seen = Counter(tiles), set()
    for suit in range(rules.suits):
        for at in range(rules.ranks):
            yield from run((), (), held, suit, at)
    for rank in numbers:
        yield from group((), (), held, rank)


def melds_in(tiles, rules):
    """For each meld, as sorted tiles: the (is a run, points) of all its readings."""
    melds, sides = defaultdict(set), defaultdict(set)
    for kind, row, meant in rows(tiles, rules):
        melds[tuple(sorted(row))].add((kind == "run", sum(rank for _, rank in meant)))
        if row and "change" not in row:
            sides[meant].add(tuple(sorted(row)))
    for meant, alike in sides.items() if "mirror" in tiles else ():
        for meld in {tuple(sorted((*a, *b, "mirror"))) for a in alike for b in alike}:
            if not Counter(meld) - Counter(tiles):
                melds[meld].add((False, 2 * sum(rank for _, rank in meant)))
    return {meld: ways for meld, ways in melds.items() if len(meld) >= rules.min_meld}


class Search:
    def __init__(self, tiles, rules):
        self.rules, self.melds = rules, melds_in(tiles, rules)
        self.layouts = cache(self._layouts)

    def _layouts(self, tiles):
        """Every way to lay all these sorted tiles in melds."""
        if not tiles:
            return [()]
        return [
            (meld, *others)
            for meld in self.melds
            if meld[0] == tiles[0] and not Counter(meld) - Counter(tiles)
            for others in self.layouts(tuple(sorted((Counter(tiles) - Counter(meld)).elements())))
        ]

    def opens(self, tiles):
        """Whether just these tiles are an opening."""
        rules = self.rules
        if not tiles or (not rules.opening_jokers and any(tile.is_joker for tile in tiles)):
            return False
        for layout in self.layouts(tuple(sorted(tiles))):
            ways = {(False, 0)}
            for meld in layout:
                ways = {(a or b, p + q) for a, p in ways for b, q in self.melds[meld]}
            if any(
                run >= rules.opening_run and worth >= rules.opening_points for run, worth in ways
            ):
                return True
        return False
