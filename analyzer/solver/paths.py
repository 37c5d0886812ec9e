"""Runs with special jokers, as paths: each tile leads from one colour and number to the next.

There are far too many such runs to list, but only a few hundred steps to make them of.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from analyzer.model.cards import CHANGE, DOUBLE, Card, Meld, in_order, without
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


def useful_steps(
    copies: Copies, rules: Rules, entries: set[Spot], exits: set[Spot]
) -> Iterator[tuple[Link, int]]:
    """Each single tile, with how many lie before it, that the jokers could make part of a run.

    The count stops at `min_meld`. A short run may also go on into an old meld at one of the
    `entries`, and a run may go on from an old meld's end at one of the `exits`.
    """
    jokers, whole = copies[rules.joker], rules.min_meld
    never, costs = jokers + 1, {}
    for spot, links in links_from(rules).items():
        held = [(link, not copies[link.tiles[0]]) for link in links]
        costs[spot] = [
            (link, cost) for link, cost in held if not (cost and link.tiles[0].is_special)
        ]
    # The fewest jokers to finish from a spot with so many tiles, and then to get there.
    ahead: dict[Spot, list[int]] = {}
    for spot in reversed(costs):
        ahead[spot] = needs = [never, *[0 if spot in entries else never] * (whole - 1), 0]
        for link, cost in costs[spot]:
            after = ahead[link.end]
            for count in range(whole):
                needs[count] = min(needs[count], cost + after[count + 1])
    behind = {spot: [0, *[never] * (whole - 1), 0 if spot in exits else never] for spot in costs}
    for spot, links_and_costs in costs.items():
        for count, spent in enumerate(behind[spot]):
            following = min(count + 1, whole)
            for link, cost in links_and_costs if spent < never else ():
                # At the start of a run, any one colour will do before a colour-change joker.
                if (
                    not count
                    and link.tiles[0] == CHANGE
                    and (spot[0] + 1) % rules.suits != link.end[0]
                ):
                    continue
                if spent + cost + ahead[link.end][following] <= jokers:
                    reached = behind[link.end]
                    reached[following] = min(reached[following], spent + cost)
                    yield link, count


def runs_through(meld: Meld, copies: Copies, rules: Rules) -> list[Link]:
    """The stretches of a run that hold all of an old meld, and start and end with its tiles.

    Its own jokers may take new places, with other tiles between them and the rest.
    """
    links, joker = links_from(rules), rules.joker
    naturals = {card.rank: card for card in meld if not card.is_joker}
    if len(naturals) + sum(card.is_joker for card in meld) < len(meld):
        return []
    found: dict[tuple[Spot, Spot, Meld], Link] = {}

    def walk(path: Link, left: Meld, spare: int, others: Meld) -> None:
        if not left:
            found.setdefault((path.start, path.end, in_order(others)), path)
            return
        if not links[path.end] or (len(others) > _NEAR and any(c.is_special for c in others)):
            return
        face = links[path.end][0].tiles[0]
        for link in links[path.end]:
            tile = link.tiles[0]
            if face.rank in naturals and tile != naturals[face.rank]:
                continue
            if tile == DOUBLE and link.points - face.rank in naturals:
                continue
            for laid in (tile, joker) if tile == face and face.rank not in naturals else (tile,):
                longer = Link(path.start, link.end, (*path.tiles, laid), path.points + link.points)
                if laid in left:
                    walk(longer, without(left, [laid]), spare, others)
                elif path.tiles and laid != joker:
                    is_missing = copies[laid] <= others.count(laid) + meld.count(laid)
                    if not is_missing or (spare and not laid.is_special):
                        walk(longer, left, spare - is_missing, (*others, laid))

    place = {each[0].tiles[0].rank: spot[1] for spot, each in links.items() if each}
    first = min(naturals.values(), key=lambda card: place[card.rank], default=None)
    spare = copies[joker] - meld.count(joker)
    for spot in _starts(meld, first, place, copies, rules):
        walk(Link(spot, spot, (), 0), meld, spare, ())
    return list(found.values())


def _starts(
    meld: Meld, first: Card | None, place: dict[int, int], copies: Copies, rules: Rules
) -> list[Spot]:
    if first is None:
        return list(links_from(rules))
    spot = first.suit, place[first.rank]
    if not any(card.is_joker for card in meld):
        return [spot]
    suits = range(rules.suits) if copies[CHANGE] else [first.suit]
    return [spot, *((suit, at) for suit in suits for at in range(spot[1]))]
