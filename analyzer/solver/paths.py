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
    copies: Copies, rules: Rules, entries: set[Spot], exits: set[Spot]
) -> Iterator[tuple[Link, int]]:
    """Each single tile, with how many lie before it, that the jokers could make part of a run.

    The count stops one short of `min_meld`, since from there on any tile leaves a whole run.
    A short run may also go on into an old meld at one of the `entries`, and a run may go on from an
    old meld's end at one of the `exits`.
    """
    links, budgets, last = held_links(copies, rules), _Budgets(copies, rules), rules.min_meld - 1
    every, shifts, counts = budgets.every, budgets.shifts, range(last + 1)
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
                tile, end = link.tiles[0], link.end
                after = before << shifts[tile] & finishes[end][count + 1]
                # Beside a colour-change joker, any one colour will do if no real tile shows it.
                if tile == CHANGE and (spot[0] + 1) % rules.suits != end[0]:
                    after &= reaches[end] if count else 0
                if after:
                    spent[end][min(count + 1, last)] |= after
                    yield link, count


def runs_through(meld: Meld, copies: Copies, rules: Rules) -> list[Link]:
    """The stretches of a run that hold all of an old meld, and start and end with its tiles.

    Its own jokers may take new places, with other tiles between them and the rest.
    """
    links, joker = held_links(copies, rules), rules.joker
    naturals = {card.rank: card for card in meld if not card.is_joker}
    if len(naturals) + sum(card.is_joker for card in meld) < len(meld):
        return []
    found: dict[tuple[Spot, Spot, Meld], Link] = {}

    def walk(path: Link, left: Meld, spare: int, others: Meld) -> None:
        start, spot, tiles, points = path
        if not left:
            found.setdefault((start, spot, in_order(others)), path)
            return
        if not links[spot] or (len(others) > _NEAR and any(c.is_special for c in others)):
            return
        face = links[spot][0].tiles[0]
        if naturals.get(face.rank, face) != face:
            return
        is_open = face.rank not in naturals
        for _, end, (tile,), worth in links[spot] if is_open else links[spot][:1]:
            if tile == DOUBLE and worth - face.rank in naturals:
                continue
            for laid in (tile, joker) if tile == face and is_open else (tile,):
                if laid in left:
                    rest = without(left, [laid]), spare, others
                elif not tiles or laid == joker:
                    continue
                elif copies[laid] > others.count(laid) + meld.count(laid):
                    rest = left, spare, (*others, laid)
                elif spare and not laid.is_special:
                    rest = left, spare - 1, (*others, laid)
                else:
                    continue
                walk(Link(start, end, (*tiles, laid), points + worth), *rest)

    first = min(naturals.values(), key=lambda card: _place_of(card, rules), default=None)
    spare = copies[joker] - meld.count(joker)
    for spot in _starts(meld, first, copies, rules):
        walk(Link(spot, spot, (), 0), meld, spare, ())
    return list(found.values())


def _place_of(card: Card, rules: Rules) -> int:
    return (card.rank - run_starts(rules.ranks, rules)[0]) % rules.ranks


def _starts(meld: Meld, first: Card | None, copies: Copies, rules: Rules) -> list[Spot]:
    if first is None:
        return list(links_from(rules))
    spot = first.suit, _place_of(first, rules)
    if not any(card.is_joker for card in meld):
        return [spot]
    suits = range(rules.suits) if copies[CHANGE] else [first.suit]
    return [spot, *((suit, at) for suit in suits for at in range(spot[1]))]
