"""Which playing cards lie together: in a fan, an overlapped row or column, or side by side."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise, product

from analyzer.photo.belief import is_joker
from analyzer.photo.networks import Seen
from analyzer.photo.pairing import SeenCard, Span, faces_away, is_right, offset
from analyzer.photo.rows import chained
from analyzer.photo.spots import Spot

_MOST_ASKEW = 0.6  # radians between neighbours
_MARGINS = 0.8, 1.4  # how much wider and taller a card is than the span of its corners


def fans_of(cards: Sequence[SeenCard], span: Span) -> list[list[tuple[SeenCard, Spot]]]:
    """Each group in its order, from the top down, with the corner that stands for each card."""
    wide, tall = span.across + _MARGINS[0], span.down + _MARGINS[1]
    overlapped, beside = [], []
    for a, b in combinations(range(len(cards)), 2):
        right, down, turn = map(abs, _step(cards[a], cards[b], span))
        link = math.hypot(right, down) + turn, a, b
        if turn > _MOST_ASKEW:
            continue
        if math.hypot(right / (0.8 * wide), down / (0.6 * tall)) < 1:
            overlapped.append(link)
        elif right < 1.45 * wide and down < 0.3 * tall:
            beside.append(link)
    # A fan that lies next to another is no part of it.
    fanned = {at for _, *pair in overlapped for at in pair}
    links = overlapped + [link for link in beside if not fanned & set(link[1:])]
    fans = [_as_read([cards[at] for at in fan]) for fan in chained(len(cards), links)]
    band = 3 * cards[0].corners[0].spot.width if cards else 1
    return sorted(fans, key=lambda fan: (fan[0][1].y // band, fan[0][1].x))


def _step(a: SeenCard, b: SeenCard, span: Span) -> tuple[float, float, float]:
    """From one card to the other: by the same corner of both, or else by their middles."""
    has_joker = any(map(is_joker, (*a.corners, *b.corners)))  # whose side is not known
    steps = [
        offset(one.spot, other.spot)
        for one, other in product(a.corners, b.corners)
        if has_joker or is_right(one) == is_right(other)
        if not faces_away(one.spot, other.spot)
    ]
    if steps:  # a fan's corners crowd together at its foot, so the widest step counts
        return (min if has_joker else max)(steps, key=lambda step: math.hypot(*step[:2]))
    return offset(_middle(a.corners[0], span), _middle(b.corners[0], span))


def _middle(corner: Seen, span: Span) -> Spot:
    x, y = corner.spot.point(span.across / (-2 if is_right(corner) else 2), span.down / 2)
    return corner.spot._replace(x=x, y=y)


def _as_read(fan: list[SeenCard]) -> list[tuple[SeenCard, Spot]]:
    """The corners that most of its cards show are the top ones. In a tie, the upright ones are."""

    def agreement(corner: Seen, angle: float) -> float:
        return math.cos(corner.spot.angle - angle) - is_right(corner) / 2

    def followed(start: Seen) -> list[Seen]:
        shown = [start]
        for card in fan:
            angle = shown[-1].spot.angle
            shown.append(max(card.corners, key=lambda corner: agreement(corner, angle)))
        return shown[1:]

    def evenness(shown: list[Seen]) -> float:
        turns = sum(agreement(b, a.spot.angle) for a, b in pairwise(shown))
        return turns + sum(agreement(corner, 0) for corner in shown) / len(shown) / 4

    spots = [corner.spot for corner in max(map(followed, fan[0].corners), key=evenness)]
    onward = sum(sum(a.correction_to(b)[:2]) for a, b in pairwise(spots))
    return list(zip(fan, spots, strict=True))[:: 1 if onward >= 0 else -1]
