"""Which corners belong to one card. With two decks, only their places can tell.

Lengths are in those of a corner's index, from the top of its rank to the foot of its suit.
"""

import math
from collections.abc import Sequence
from itertools import combinations, product
from statistics import median
from typing import NamedTuple

import numpy as np

from analyzer.photo.belief import is_joker, presence
from analyzer.photo.networks import Seen
from analyzer.photo.spots import COLOURS, Floats, Spot

_MOST_ASKEW = 0.75  # radians between two corners of a card
_ALIKE = 0.02  # the least chance that two corners have one name


class Span(NamedTuple):
    """From one corner of a card to the opposite one."""

    across: float
    down: float
    slack: float  # how far from there the opposite corner may be, as a share of that way


_ANY_DECK = Span(3.0, 3.8, 0.62)


class SeenCard(NamedTuple):
    corners: tuple[Seen, ...]
    is_bent: bool  # its corners fit so poorly that they may be of two copies

    @property
    def presence(self) -> float:
        return 1 - math.prod(1 - presence(corner) for corner in self.corners)

    @property
    def chances(self) -> Floats:
        """Of a joker, and then of each rank in each suit."""
        joint = np.prod([_chances(corner) for corner in self.corners], axis=0)
        return np.asarray(joint / joint.sum(), np.float32)


def _chances(corner: Seen) -> Floats:
    suits = corner.colours.reshape(2, COLOURS).sum(axis=0)
    chances = np.append(corner.faces[0], np.outer(suits, corner.faces[1:]))
    return np.asarray(chances + 1e-6, np.float32)


def on_the_right(corner: Seen) -> float:
    """The chance of it. Some decks print an index in all four corners."""
    return 0.5 if is_joker(corner) else float(corner.colours[COLOURS:].sum())


def is_right(corner: Seen) -> bool:
    return on_the_right(corner) > 0.5


def offset(a: Spot, b: Spot) -> tuple[float, float, float]:
    """How far right and down b lies, and its turn from a, with a half turn counting as none."""
    turn = math.remainder(b.angle - a.angle, math.pi)
    right, down, *_ = Spot(a.x, a.y, (a.width + b.width) / 2, a.angle + turn / 2).correction_to(b)
    return right, down, turn


def faces_away(a: Spot, b: Spot) -> bool:
    return math.cos(b.angle - a.angle) < 0


def cards_of(corners: Sequence[Seen]) -> tuple[list[SeenCard], Span]:
    chances = [_chances(corner) for corner in corners]
    alike = [
        (a, b) for a, b in combinations(range(len(corners)), 2) if chances[a] @ chances[b] > _ALIKE
    ]
    span = _usual_span([(corners[a], corners[b]) for a, b in alike])
    misfits = {(a, b): _misfit(corners[a], corners[b], span) for a, b in alike}
    card_of = [[at] for at in range(len(corners))]
    for a, b in sorted(alike, key=lambda pair: misfits[pair]):
        pairs = ((min(pair), max(pair)) for pair in product(card_of[a], card_of[b]))
        if all(misfits.get(pair, math.inf) < span.slack for pair in pairs):
            for at in (card := card_of[a] + card_of[b]):
                card_of[at] = card
    bent = set()
    for a, b in alike:
        if len(card_of[a] + card_of[b]) == 2 and _could_be_bent(corners[a], corners[b], span):
            card_of[a] = card_of[b] = [a, b]
            bent.add(a)
    cards = [card for at, card in enumerate(card_of) if card[0] == at]
    return [SeenCard(tuple(corners[at] for at in c), c[0] in bent) for c in cards], span


def _usual_span(pairs: Sequence[tuple[Seen, Seen]]) -> Span:
    """A photo with a few whole cards in it shows the size of its deck."""
    spans = [
        offset(a.spot, b.spot)
        for a, b in pairs
        if faces_away(a.spot, b.spot) and is_right(a) == is_right(b) and not is_joker(a)
        if _misfit(a, b, _ANY_DECK) < _ANY_DECK.slack
    ]
    if not spans:
        return _ANY_DECK
    across, down = median(abs(span[0]) for span in spans), median(span[1] for span in spans)
    return Span(across, down, 0.4 if len(spans) > 2 else _ANY_DECK.slack)


def _misfit(a: Seen, b: Seen, span: Span) -> float:
    """How far b is from where another corner of a's card would be, as a share of the way there."""
    right, down, turn = offset(a.spot, b.spot)
    is_opposite = faces_away(a.spot, b.spot)
    if abs(turn) > _MOST_ASKEW or not 0.55 < a.spot.width / b.spot.width < 1.8:
        return math.inf
    misfits = [math.inf]
    for a_side, b_side in product((0, 1), repeat=2):
        chance = abs(1 - a_side - on_the_right(a)) * abs(1 - b_side - on_the_right(b))
        if chance < 0.03 or (a_side == b_side and not is_opposite):
            continue
        is_across = (a_side == b_side) == is_opposite
        there = span.across * is_across * (-1 if a_side else 1), span.down * is_opposite
        off = math.dist((right, down), there) / math.hypot(*there)
        misfits.append(off * (1 if a_side == b_side else 1.5) + abs(turn) / 10)
    return min(misfits)


def _could_be_bent(a: Seen, b: Seen, span: Span) -> bool:
    """A card that is bent or propped up has its opposite corner only roughly in its place."""
    right, down, _ = offset(a.spot, b.spot)
    is_opposite = faces_away(a.spot, b.spot) and not is_right(a) and not is_right(b)
    reach = a.spot.reach(b.spot) / math.hypot(*span[:2])  # by the longer: a tilt only shortens
    # A joker may have its word across the middle of each end.
    return is_opposite and down > 0 and (right > 0 or is_joker(a)) and 0.5 < reach < 1.5


def may_be_one(a: SeenCard, b: SeenCard, span: Span) -> bool:
    """Two cards of one name whose corners face each other may still be one card."""
    corners = a.corners + b.corners
    if len(corners) > (4 if any(map(is_right, corners)) else 2):
        return False
    return any(
        one.spot.reach(other.spot) < 1.6 * math.hypot(*span[:2])
        and (faces_away(one.spot, other.spot) or is_right(one) != is_right(other))
        for one, other in product(a.corners, b.corners)
    )
