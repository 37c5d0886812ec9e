"""Which tiles lie side by side, and in what order."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from analyzer.photo.spots import Spot

_MIDDLE = 0.22  # of a tile, below its numeral; one that is upside down has the same middle
_FARTHEST = 1.5  # from one middle to the next in a row, in tile widths
_MOST_ASKEW = 0.5  # in tile widths, and in radians


def rows_of(spots: Sequence[Spot]) -> list[list[int]]:
    """The spots' indexes by row, from the top down, each row as its tiles read."""
    links = (
        (distance, a, b)
        for a, b in combinations(range(len(spots)), 2)
        if (distance := gap_between(spots[a], spots[b])) is not None
    )
    rows = [_as_read(row, spots) for row in chained(len(spots), links)]
    return sorted(rows, key=lambda row: (spots[row[0]].y // (2 * spots[0].width), spots[row[0]].x))


def chained(count: int, links: Iterable[tuple[float, int, int]]) -> list[list[int]]:
    """Indexes in rows that do not branch. A link is a length and two indexes; short ones win."""
    row_of = [[index] for index in range(count)]
    for _, a, b in sorted(links):
        first, second = row_of[a], row_of[b]
        if first is not second and a in (first[0], first[-1]) and b in (second[0], second[-1]):
            joined = first[:: 1 if a == first[-1] else -1] + second[:: 1 if b == second[0] else -1]
            for index in joined:
                row_of[index] = joined
    return [row for index, row in enumerate(row_of) if row[0] == index]


def places_after(spots: Sequence[Spot]) -> Iterator[Spot]:
    """Where one more tile would lie at each end of each row."""
    for row in rows_of(spots):
        if len(row) < 2:
            continue
        for inner, end in ((row[1], row[0]), (row[-2], row[-1])):
            before, last = spots[inner], spots[end]
            yield last._replace(x=2 * last.x - before.x, y=2 * last.y - before.y)


def gap_between(a: Spot, b: Spot) -> float | None:
    """How far apart two tiles are, if they could be neighbours in a row."""
    (ax, ay), (bx, by) = a.point(0, _MIDDLE), b.point(0, _MIDDLE)
    width, turn = (a.width + b.width) / 2, math.remainder(b.angle - a.angle, math.pi)
    cos, sin = math.cos(a.angle + turn / 2) / width, math.sin(a.angle + turn / 2) / width
    along, across = (bx - ax) * cos + (by - ay) * sin, (by - ay) * cos - (bx - ax) * sin
    is_beside = abs(along) < _FARTHEST and max(abs(across), abs(turn)) < _MOST_ASKEW
    return math.hypot(along, across) if is_beside else None


def _as_read(row: list[int], spots: Sequence[Spot]) -> list[int]:
    """From left to right for the player whom most of the row faces."""
    first, last = spots[row[0]], spots[row[-1]]
    heading = math.atan2(last.y - first.y, last.x - first.x)
    return row if sum(math.cos(spots[at].angle - heading) for at in row) >= 0 else row[::-1]
