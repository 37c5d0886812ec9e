"""The tiles in a picture, with how likely each name is. docs/photos.md describes the networks."""

import math
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np

from analyzer.photo.spots import (
    COLOURS,
    FACES,
    NOTHING,
    STRIDE,
    USUAL_WIDTH,
    WIDTHS,
    Floats,
    Pixels,
    Spot,
    crop,
    finder_input,
    namer_input,
)

WEIGHTS = Path(__file__).with_name("weights")
_LARGEST, _SMALLEST = 1280, 120  # sides of the copies that the finder looks at
_FAINTEST = 0.15  # score that is worth a second look
_MOST_LOOKED_AT = 400
_CLOSEST = 0.6  # that two numerals can be, in tile widths
# How clear the best tile of a photo must be, one that lies apart, and one beside a clear one.
_BEST, _APART, _BESIDE = 0.6, 0.45, 0.3
_CLEAR = 0.6
_busy = Lock()  # a network holds its input, so it serves one thread at a time

Sources = list[tuple[float, Pixels]]  # one picture at several zooms
Scored = tuple[float, Spot]


class Seen(NamedTuple):
    spot: Spot
    score: float  # from both networks, that there is a tile here at all
    faces: Floats  # the chance of a joker, and then of each number
    colours: Floats

    @property
    def clarity(self) -> float:
        """Cloth and lettering may look like a tile, but seldom like one number."""
        return self.score * math.sqrt(self.faces.max())

    @property
    def presence(self) -> float:
        return min(self.score / _CLEAR, 1)


def see_tiles(picture: Pixels) -> list[Seen]:
    sources, spots = candidates(picture)
    first = _apart(_name(sources, spots, [(1.0, 0.0)]))
    # Again, now that each is upright, and from several sides. 6 and 9 need the view from the foot.
    views = [(0.9, 0.0), (1.12, 0.0), (1.0, math.pi)]
    scores = {spot[:2]: score for score, spot in spots}
    return _believable(_name(sources, [(scores[t.spot[:2]], t.spot) for t in first], views))


def candidates(picture: Pixels, faintest: float = _FAINTEST) -> tuple[Sources, list[Scored]]:
    """What the finder takes for tiles, the likeliest first, and the pictures to cut them from."""
    copies = _copies(picture)
    spots = sorted((found for copy in copies for found in _find(*copy, faintest)), reverse=True)
    return [(1.0, picture), *(copy for copy in copies if copy[0] < 1)], spots[:_MOST_LOOKED_AT]


def cut_out(sources: Sources, spot: Spot, size: float, turn: float) -> Pixels:
    zoom, picture = next((s for s in sources if spot.width * s[0] < 110), sources[-1])
    return crop(picture, Spot(*spot[:2], spot.width * size, spot.angle + turn).scaled(zoom))


def _believable(tiles: list[Seen]) -> list[Seen]:
    """The tiles of a photo are of about one size, and none lies on another's face."""
    tiles = sorted(tiles, key=lambda tile: -tile.clarity)
    if not tiles or tiles[0].clarity < _BEST:
        return []
    usual, kept = _usual_width(tiles), list[Seen]()
    for tile in tiles:
        x, y, width, _ = tile.spot
        nearest = min(kept, key=lambda other: math.dist(other.spot[:2], (x, y)), default=None)
        if nearest is None:
            is_tile = 0.5 < width / usual < 2
        else:
            is_beside = math.dist(nearest.spot[:2], (x, y)) < 1.6 * nearest.spot.width
            slack = 2 if tile.clarity > _BEST and is_beside else 1.5
            is_alike = 1 / slack < width / nearest.spot.width < slack
            is_tile = is_alike and tile.clarity > (_BESIDE if is_beside else _APART)
        on_a_face = any(
            math.dist(k.spot.point(0, 0.45), (x, y)) < 0.45 * k.spot.width for k in kept
        )
        if is_tile and (tile.clarity > _BEST or not on_a_face):
            kept.append(tile)
    return kept


def _usual_width(tiles: list[Seen]) -> float:
    """The median of the clearest. Seen from too near a tile seems small, so size counts too."""
    widths = np.sort([tile.spot.width for tile in tiles])
    by_width = sorted(tiles, key=lambda tile: tile.spot.width)
    votes = np.cumsum([tile.clarity**8 * tile.spot.width for tile in by_width])
    return float(widths[np.searchsorted(votes, votes[-1] / 2)])


@cache
def _network(name: str) -> cv2.dnn.Net:
    weights = (WEIGHTS / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights, np.uint8))


def _run(name: str, pixels: Floats) -> Floats:
    with _busy:
        _network(name).setInput(np.ascontiguousarray(pixels))
        return np.array(_network(name).forward(), np.float32)


def _copies(picture: Pixels) -> list[tuple[float, Pixels]]:
    """The picture at several zooms, so that one of them has the tiles at a size that is known."""
    side, copies = max(picture.shape[:2]), []
    zoom = min(_LARGEST / side, max(1.0, 900 / side))
    while side * zoom >= _SMALLEST:
        size = [max(round(length * zoom), 1) for length in picture.shape[1::-1]]
        method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
        copies.append((zoom, np.asarray(cv2.resize(picture, size, interpolation=method), np.uint8)))
        zoom /= 2
    return copies


def _find(zoom: float, picture: Pixels, faintest: float) -> list[Scored]:
    rows, columns = (-side % (2 * STRIDE) for side in picture.shape[:2])
    padded = np.pad(picture, ((0, rows), (0, columns), (0, 0)), constant_values=90)
    found = _run("finder", finder_input(padded[None]))[0]
    scores = 1 / (1 + np.exp(-found[0].clip(-30, 30)))
    peaks = (scores >= cv2.dilate(scores, np.ones((3, 3), np.uint8))) & (scores > faintest)
    spots = []
    for row, column in zip(*np.nonzero(peaks), strict=True):
        _, dx, dy, size, cos, sin = found[:, row, column].tolist()
        width = USUAL_WIDTH * math.exp(size)
        if WIDTHS[0] * 0.9 < width < WIDTHS[1]:
            x, y = (float(cell + offset) * STRIDE for cell, offset in ((column, dx), (row, dy)))
            spot = Spot(x, y, width, math.atan2(sin, cos))
            spots.append((float(scores[row, column]), spot.scaled(1 / zoom)))
    return spots


def _name(sources: Sources, spots: list[Scored], views: list[tuple[float, float]]) -> list[Seen]:
    """Each view is a zoom and a turn. The first also sets the spot upright."""
    seen = []
    for start in range(0, len(spots), 16):  # small batches keep the memory low
        batch = spots[start : start + 16]
        crops = np.stack([cut_out(sources, spot, *view) for _, spot in batch for view in views])
        answers = _run("namer", namer_input(crops)).reshape(len(batch), len(views), -1)
        weights = np.array([0.4 if turn else 1 for _, turn in views])
        for (score, spot), answer in zip(batch, answers, strict=True):
            faces, colours = (
                np.average(_chances(part), 0, weights).astype(np.float32)
                for part in (answer[:, :FACES], answer[:, FACES : FACES + COLOURS])
            )
            score *= float(1 - faces[NOTHING])
            spot = spot._replace(angle=spot.angle + math.atan2(answer[0, -1], answer[0, -2]))
            seen.append(Seen(spot, score, faces[:NOTHING] / faces[:NOTHING].sum(), colours))
    return seen


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True)) + 1e-9
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)


def _apart(tiles: list[Seen]) -> list[Seen]:
    """One sighting of each tile: the clearest of those that are about the usual size."""
    kept, usual = list[Seen](), _usual_width(tiles) if tiles else 1
    for tile in sorted(tiles, key=lambda t: math.log(t.spot.width / usual) ** 2 - t.clarity):
        reaches = (
            math.dist(tile.spot[:2], other.spot[:2]) / max(tile.spot.width, other.spot.width)
            for other in kept
        )
        if tile.clarity > _BESIDE / 2 and all(reach > _CLOSEST for reach in reaches):
            kept.append(tile)
    return kept
