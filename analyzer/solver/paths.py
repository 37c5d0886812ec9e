"""Runs with special jokers, as paths: each tile leads from one colour and number to the next.

There are far too many such runs to list, but only a few hundred steps to make them of.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from analyzer.model.cards import CHANGE, DOUBLE, MIRROR, Card, Meld, in_order, without
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts
from analyzer.model.shapes import Copies

Spot = tuple[int, int]  # where a run's next tile would lie: a colour, and a place in its line
_NEAR = 3  # other tiles among an old meld's own, if one of them is a special joker


class Link(NamedTuple):
    """Tiles in a row."""

    start: Spot
    end: Spot
    tiles: Meld
    points: int


Step = tuple[Link, int]  # with how many tiles lie before it in its run


@lru_cache(maxsize=16)
def links_from(rules: Rules) -> dict[Spot, list[Link]]:
    """The single tiles that can lie at each spot; the numbered tile comes first."""
    links: dict[Spot, list[Link]] = {}
    for suit in range(rules.suits):
        line = run_from(suit, run_starts(rules.ranks, rules)[0], rules.ranks, rules)
        links[suit, len(line)] = []
        for at, card in enumerate(line):
            spot, others = (suit, at), (other for other in range(rules.suits) if other != suit)
            links[spot] = [Link(spot, (suit, at + 1), (card,), card.rank)]
            links[spot] += [Link(spot, (other, at + 1), (CHANGE,), card.rank) for other in others]
            if at + 1 < len(line):
                points = card.rank + line[at + 1].rank
                links[spot].append(Link(spot, (suit, at + 2), (DOUBLE,), points))
    return dict(sorted(links.items(), key=lambda item: item[0][1]))


class _Budgets:
    """A set of ways to have spent the jokers, as an integer with one bit for each way.

    Spending one more joker of some kind shifts the whole set.
    """

    def __init__(self, copies: Copies, rules: Rules) -> None:
        self.every, shift, shifts = 1, 1, {}
        for joker in (rules.joker, DOUBLE, CHANGE):
            shifts[joker] = shift
            self.every = sum(self.every << shift * spent for spent in range(copies[joker] + 1))
            shift *= copies[joker] + 2  # so that one too many falls on no way at all
        plain = shifts.pop(rules.joker)
        self.shifts = {face: 0 if copies[face] else plain for face in rules.faces} | shifts


def held_links(copies: Copies, rules: Rules) -> dict[Spot, list[Link]]:
    """Without the special jokers that are not in play."""
    return _links_without(rules, tuple([joker for joker in (DOUBLE, CHANGE) if not copies[joker]]))


@lru_cache(maxsize=64)
def _links_without(rules: Rules, jokers: Meld) -> dict[Spot, list[Link]]:
    links = links_from(rules).items()
    return {spot: [link for link in each if link.tiles[0] not in jokers] for spot, each in links}


def useful_steps(
    copies: Copies, rules: Rules, old_melds: list[Link], spare_jokers: bool
) -> Iterator[Step]:
    """Each single tile that the jokers could make part of a run, in the order of their places.

    The count of the tiles before it stops one short of `min_meld`, since from there on any tile
    leaves a whole run. A short run may also go on into one of the `old_melds`, and a run may go on
    from the end of one. If there may be `spare_jokers`, a run starts with a joker only where it
    would be too short without, and has no room for that at its end.
    """
    links, budgets, last = held_links(copies, rules), _Budgets(copies, rules), rules.min_meld - 1
    every, shifts, counts = budgets.every, budgets.shifts, range(last + 1)
    entries, exits = {link.start for link in old_melds}, {link.end for link in old_melds}
    doubles = copies[DOUBLE]
    crowded = rules.ranks - rules.min_meld - doubles - bool(doubles) if spare_jokers else 0
    # What may be spent on the way to a spot: to finish a run from there, and to reach a real tile.
    finishes: dict[Spot, list[int]] = {}
    reaches: dict[Spot, int] = {}
    for spot in reversed(links):
        reach = every * (spot in entries)
        finishes[spot] = finish = [*[reach] * (last + 1), every]
        for _, end, (tile,), _ in links[spot]:
            shift, later = shifts[tile], finishes[end]
            reach |= reaches[end] >> shift & every if shift else every
            for count in counts:
                finish[count] |= later[count + 1] >> shift & every
        reaches[spot] = reach
    spent = {spot: [1, *[0] * (last - 1), int(spot in exits)] for spot in links}
    for spot, each in links.items():
        for count, before in enumerate(spent[spot]):
            for link in each if before else ():
                _, end, (tile,), _ = link
                shift = shifts[tile]
                if shift and not count and spot[1] < crowded:
                    break  # the other links are jokers too
                after = before << shift & finishes[end][count + 1]
                # Beside a colour-change joker, any one colour will do if no real tile shows it.
                if tile is CHANGE and (spot[0] + 1) % rules.suits != end[0]:
                    after &= reaches[end] if count else 0
                if after:
                    spent[end][count + (count < last)] |= after
                    yield link, count


def with_starts_joined(steps: Iterable[Step], old_melds: list[Link]) -> list[Step]:
    """A run's first two tiles as one step, wherever only one tile can be the first."""
    firsts: defaultdict[Spot, list[Link]] = defaultdict(list)  # by where they end
    found, joined = [], set()
    for step in steps:
        link, count = step
        if count == 0:
            firsts[link.end].append(link)
        elif count == 1 and len(firsts[link.start]) == 1:
            start, end, tiles, points = firsts[link.start][0]
            joined.add(end)
            step = Link(start, link.end, tiles + link.tiles, points + link.points), 0
        found.append(step)
    # A first tile alone is still needed before an old meld.
    joined -= {link.start for link in old_melds}
    return [(link, n) for link, n in found if n or link.end not in joined or len(link.tiles) > 1]


@lru_cache(maxsize=16)
def _links_into(rules: Rules) -> dict[Spot, list[Link]]:
    links: dict[Spot, list[Link]] = {spot: [] for spot in links_from(rules)}
    for each in links_from(rules).values():
        for link in each:
            links[link.end].append(link)
    return links


def runs_through(meld: Meld, copies: Copies, rules: Rules) -> list[Link]:
    """The stretches of a run that hold all of an old meld, and start and end with its tiles.

    Its own jokers may take new places, with other tiles between them and the rest.
    """
    naturals = {_place_of(card, rules): card for card in meld if not card.is_joker}
    jokers = tuple([card for card in meld if card.is_joker])
    if len(naturals) + len(jokers) < len(meld) or MIRROR in jokers:
        return []
    links, into, joker = held_links(copies, rules), _links_into(rules), rules.joker
    found: dict[tuple[Spot, Spot, Meld], Link] = {}

    def walk(path: Link, own: Meld, spare: int, others: Meld, leftwards: bool) -> None:
        """Lay one more tile. The meld's `own` jokers and some `spare` ones are yet to be laid."""
        start, end, tiles, points = path
        if len(others) > _NEAR and any(card.is_special for card in others):
            return
        for link in into[start] if leftwards else links[end]:
            (tile,), place = link.tiles, link.start[1]
            is_natural = place in naturals
            if (is_natural and tile is not naturals[place]) or (
                tile is DOUBLE and place + 1 in naturals
            ):
                continue
            for laid in (tile,) if is_natural or tile.is_special else (tile, joker):
                if is_natural:
                    rest = own, spare, others
                elif laid in own:
                    rest = without(own, [laid]), spare, others
                elif not tiles or laid is joker:
                    continue
                elif copies[laid] > others.count(laid) + meld.count(laid):
                    rest = own, spare, (*others, laid)
                elif spare and not laid.is_special:
                    rest = own, spare - 1, (*others, laid)
                else:
                    continue
                longer = Link(start, link.end, (*tiles, laid), points + link.points)
                if leftwards:
                    longer = Link(link.start, end, (laid, *tiles), longer.points)
                could_end = rest[2] is others and longer.end[1] > last
                if could_end and not rest[0]:
                    found.setdefault((longer.start, longer.end, in_order(others)), longer)
                    continue
                walk(longer, *rest, leftwards)
                if could_end and naturals and not leftwards:
                    walk(longer, *rest, True)

    # From the first numbered tile to the right, and then to the left with the jokers that remain.
    last, first = max(naturals, default=-1), min(naturals, default=None)
    for spot in links if first is None else [(naturals[first].suit, first)]:
        walk(Link(spot, spot, (), 0), jokers, copies[joker] - jokers.count(joker), (), False)
    return list(found.values())


def _place_of(card: Card, rules: Rules) -> int:
    return (card.rank - run_starts(rules.ranks, rules)[0]) % rules.ranks
