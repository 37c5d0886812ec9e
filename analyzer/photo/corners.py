"""Seeing the corners of playing cards. In a fan, a card shows nothing else."""

import math
from collections.abc import Sequence

from analyzer.photo.belief import clarity, distinct, is_joker, scored, usual_width
from analyzer.photo.networks import CARDS, Seen, View, candidates, name
from analyzer.photo.spots import Pixels, Spot

_PLAIN = (View(),)
_ALL_ROUND = (View(), View(0.88, 0.06), View(1.14, -0.06))
_CLOSEST, _IN_ONE_FAN = 0.3, 2  # how far apart two corners are, in their lengths
# How many times a corner may differ in size from the usual, and a doubtful one from the nearest.
_MOST_UNLIKE, _UNLIKE = 2, 1.35
_BEYOND_DOUBT = 0.93  # clarity
# How clear a picture's best corner must be, and then any other corner, and a joker's.
_CLEAR, _FAINTEST, _FAINTEST_JOKER = 0.6, 0.45, 0.55


def see_corners(picture: Pixels) -> list[Seen]:
    """A corner's spot is the middle of its rank and suit, and its width is their length."""
    sources, spots = candidates(CARDS, picture)
    for _ in range(2):  # each look moves a spot nearer to its corner
        seen = name(CARDS, sources, distinct(spots, 0.12), _PLAIN)
        spots = scored([corner for corner in seen if corner.is_tile > 0.1])
    seen = name(CARDS, sources, distinct(spots, 0.12), _ALL_ROUND)
    return believable_corners([_less_if_cut(corner, picture) for corner in seen])


def _less_if_cut(corner: Seen, picture: Pixels) -> Seen:
    """The namer guesses at what the frame cuts off."""
    rows, columns = picture.shape[:2]
    points = [corner.spot.point(x, y) for x in (-0.15, 0, 0.15) for y in (-0.4, -0.2, 0.2, 0.4)]
    shown = sum(0 <= x < columns and 0 <= y < rows for x, y in points) / len(points)
    return corner._replace(is_tile=corner.is_tile * shown**2)


def has_corners_at(picture: Pixels, numerals: Sequence[Spot]) -> bool:
    """Whether any of these, which were taken for tiles, is the rank in a card's corner."""
    spots = [(1.0, Spot(*spot.point(0, 0.25), *spot[2:])) for spot in numerals]
    for _ in range(2):
        spots = scored(seen := name(CARDS, [(1.0, picture)], spots, _PLAIN))
    return any(clarity(corner) >= _CLEAR for corner in seen)


def believable_corners(corners: Sequence[Seen]) -> list[Seen]:
    if not (clear := [corner for corner in corners if clarity(corner) >= _CLEAR]):
        return []
    usual, kept = usual_width(clear), list[Seen]()
    for corner in sorted(corners, key=lambda corner: -clarity(corner) - corner.found / 10):
        if (
            clarity(corner) >= (_FAINTEST_JOKER if is_joker(corner) else _FAINTEST)
            and 1 / _MOST_UNLIKE < corner.spot.width / usual < _MOST_UNLIKE
            and (clarity(corner) >= _BEYOND_DOUBT or _is_like_the_nearest(corner, kept))
            and not any(_is_part_of(other, corner) for other in kept)
        ):
            kept.append(corner)
    ranks = [corner.spot for corner in kept if not is_joker(corner)]
    return [_like_its_neighbour(corner, ranks) if is_joker(corner) else corner for corner in kept]


def _like_its_neighbour(joker: Seen, ranks: Sequence[Spot]) -> Seen:
    """A star or a face may be of any size, and hardly shows which way is up."""
    spot = joker.spot
    nearest = min(ranks, key=lambda other: math.dist(other[:2], spot[:2]), default=spot)
    if spot.reach(nearest) > _IN_ONE_FAN:
        return joker
    is_askew = abs(math.remainder(spot.angle - nearest.angle, math.pi)) > 0.5
    return joker._replace(
        spot=Spot(*spot[:2], nearest.width, (nearest if is_askew else spot).angle)
    )


def _is_like_the_nearest(corner: Seen, others: Sequence[Seen]) -> bool:
    """A large pip beside a line can look like a corner, but seldom one of the right size."""
    spot = corner.spot
    nearest = min(others, key=lambda other: math.dist(other.spot[:2], spot[:2]), default=corner)
    return 1 / _UNLIKE < spot.width / nearest.spot.width < _UNLIKE


def _is_part_of(host: Seen, corner: Seen) -> bool:
    """The word JOKER runs on down the card's edge, and has a J and a K in it."""
    right, down, *_ = host.spot.correction_to(corner.spot)
    is_in_the_word = is_joker(host) and abs(right) < 0.25 and -0.5 < down < 1.4
    return is_in_the_word or corner.spot.reach(host.spot) < _CLOSEST
