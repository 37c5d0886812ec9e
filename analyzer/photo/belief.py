"""How far to believe what the networks see, given what else they see in the same picture."""

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import median

from analyzer.photo.networks import Scored, Seen
from analyzer.photo.rows import gap_between
from analyzer.photo.spots import JOKER, Spot

_CLOSEST = 0.55  # that two numerals can be, in tile widths
_SAME_WAY = 6  # the odds that a tile faces as its row does
_FOUND = 0.6  # a score of the finder's that leaves no doubt
_BEST_FOUND = 0.7  # with no score as high, the picture shows only a pattern
# How clear a tile must be by itself, among others of its size, and next to one in a row.
_ALONE, _AMONG_OTHERS, _IN_A_ROW = 0.85, 0.5, 0.3
_JOKER_SIZE = 1.5  # times larger or smaller than the nearest number that a joker may be


def presence(tile: Seen) -> float:
    """How far the two networks agree that there is a tile."""
    return tile.is_tile * math.sqrt(min(tile.found / _FOUND, 1))


def clarity(tile: Seen) -> float:
    """Cloth and lettering may look like a tile, but seldom like one number."""
    return presence(tile) * math.sqrt(tile.faces.max())


def is_joker(tile: Seen) -> bool:
    return bool(tile.faces.argmax() == JOKER)


def scored(tiles: Sequence[Seen]) -> list[Scored]:
    return [(tile.found, tile.spot) for tile in tiles]


def distinct(spots: Sequence[Scored], reach: float = 0.2) -> list[Scored]:
    """The finder sees most tiles at two zooms, and one look serves for both."""
    kept = list[Scored]()
    for score, spot in spots:
        near = (other for _, other in kept if spot.reach(other) < reach)
        if not any(0.75 < spot.width / other.width < 1.33 for other in near):
            kept.append((score, spot))
    return kept


def usual_width(tiles: Sequence[Seen]) -> float:
    clear = [tile for tile in tiles if clarity(tile) >= _ALONE]
    return median(tile.spot.width for tile in clear or tiles)


def worth_a_look(spots: Sequence[Scored]) -> list[Scored]:
    """The grain of a table gives hundreds of faint spots, all far smaller than its tiles."""
    usual = median([spot.width for score, spot in spots if score >= _BEST_FOUND] or [0])
    return [(score, spot) for score, spot in spots if score >= _FOUND or spot.width > usual / 3]


def believable(tiles: Sequence[Seen], strictness: float = 1) -> list[Seen]:
    clear = [tile.spot for tile in tiles if clarity(tile) >= _ALONE]
    if not clear or max(tile.found for tile in tiles) < _BEST_FOUND:
        return []
    tiles = [tile for tile in tiles if not any(_is_printed_on(host, tile.spot) for host in clear)]
    usual = usual_width(tiles)
    return joined([], [tile for tile in tiles if 1 / 3 < tile.spot.width / usual < 3], strictness)


def joined(kept: Sequence[Seen], more: Sequence[Seen], strictness: float = 1) -> list[Seen]:
    """The clearest come first, and each must fit in with those before it."""
    tiles = list(kept)
    for tile in sorted(more, key=lambda tile: -clarity(tile) - tile.found / 10):
        needed = _clarity_needed(tile.spot, [other.spot for other in tiles])
        if clarity(tile) >= strictness * (math.sqrt(needed) if is_joker(tile) else needed):
            tiles.append(tile)
    numbers = [tile.spot for tile in tiles if not is_joker(tile)]
    return [tile for tile in tiles if not is_joker(tile) or _is_of_a_size(tile.spot, numbers)]


def _is_of_a_size(joker: Spot, numbers: Sequence[Spot]) -> bool:
    nearest = min(numbers, key=lambda other: math.dist(joker[:2], other[:2]), default=joker)
    return 1 / _JOKER_SIZE < joker.width / nearest.width < _JOKER_SIZE


def is_a_pattern(tiles: Sequence[Seen]) -> bool:
    """Among the many curls of a printed cloth, a few are clear numerals by luck.

    Those must not vouch for the rest. Real tiles are mostly clear, or else lie in rows.
    """
    clear = [tile.spot for tile in tiles if clarity(tile) >= _ALONE]
    has_a_row = any(gap_between(*pair) for pair in combinations(clear, 2))
    return len(clear) < 0.4 * len(tiles) and not has_a_row


def _clarity_needed(spot: Spot, others: Sequence[Spot]) -> float:
    if any(spot.reach(other) < _CLOSEST for other in others):
        return math.inf
    alike = [other for other in others if 1 / 1.7 < spot.width / other.width < 1.7]
    if not alike or any(_lies_on(other, spot, -0.3, 0.8) for other in others):
        return _ALONE
    if any(gap_between(spot, other) for other in alike):
        return _IN_A_ROW
    # Seen from its side, a tile is long for its width.
    return _ALONE if any(_lies_on(other, spot, 0, 1.7) for other in others) else _AMONG_OTHERS


def _is_printed_on(host: Spot, spot: Spot) -> bool:
    """A pip, or a letter of the maker's name, can look like a small tile.

    Only below the numeral, since a 1 beside a 2 can also look like a large 12.
    """
    return 1 / 6 < spot.width / host.width < 0.6 and _lies_on(host, spot, 0.3, 1.1)


def _lies_on(host: Spot, spot: Spot, top: float, foot: float) -> bool:
    """Between these depths below the host's numeral, in its widths."""
    right, down, *_ = host.correction_to(spot)
    return abs(right) < 0.5 and top < down < foot


def facing_with(tile: Seen, row: Sequence[Seen]) -> Seen:
    """A 6 is a 9 upside down, and the tiles of a row mostly face one way."""
    best = int(tile.faces.argmax())
    if best not in (6, 9):
        return tile
    others = (other for other in row if other.faces.argmax() not in (6, 9))
    agreeing = sum(math.cos(other.spot.angle - tile.spot.angle) for other in others)
    faces = tile.faces.copy()
    faces[best] *= _SAME_WAY ** min(max(agreeing / 2, -1), 1)
    return tile._replace(faces=faces / faces.sum())
