"""Running the two networks, which docs/photos.md describes: the finder and the namer."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import cv2
import numpy as np

from analyzer.photo.spots import (
    BEYOND,
    COLOURS,
    CORRECTION,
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
_SMALLEST = 40  # side of a copy that the finder looks at, for a tile that fills the frame
_WELL_SEEN = 48  # pixels of a tile's width
_FAINTEST = 0.12  # score that is worth a second look
_MOST_LOOKED_AT = 400
_busy = Lock()  # a network holds its input, so it serves one thread at a time

Sources = list[tuple[float, Pixels]]  # one picture at several zooms
Scored = tuple[float, Spot]


class Reader(NamedTuple):
    """A finder and a namer. For cards, read "corner" for "tile" and "suit" for "colour"."""

    pieces: str
    colours: int  # that the namer tells apart
    sides: tuple[int, int]  # the least and the most of the finder's largest copy

    def weights(self, network: str) -> Path:
        return WEIGHTS / f"{self.pieces}-{network}.onnx"


TILES = Reader("tiles", COLOURS, (900, 1280))
CARDS = Reader("cards", 2 * COLOURS, (1000, 1600))  # each suit on a card's left, then on its right


class View(NamedTuple):
    size: float = 1.0
    turn: float = 0.0
    weight: float = 1.0
    stretch: Floats | None = None


class Seen(NamedTuple):
    spot: Spot
    found: float  # the finder's score
    is_tile: float  # the namer's chance that there is a tile here at all
    faces: Floats  # the chance of a joker, and then of each number
    colours: Floats


def candidates(
    reader: Reader, picture: Pixels, faintest: float = _FAINTEST, width: float | None = None
) -> tuple[Sources, list[Scored]]:
    """What the finder takes for tiles, the likeliest first, and the pictures to cut them from.

    Knowing the tiles' usual width saves looking at zooms that are too close.
    """
    copies = _copies(picture, reader.sides, _WELL_SEEN / width if width else math.inf)
    spots = sorted((s for copy in copies for s in _find(reader, *copy, faintest)), reverse=True)
    return [(1.0, picture), *(copy for copy in copies if copy[0] < 1)], spots[:_MOST_LOOKED_AT]


def cut_out(sources: Sources, spot: Spot, view: View) -> Pixels:
    zoom, picture = next((s for s in sources if spot.width * s[0] < 110), sources[-1])
    shown = Spot(*spot[:2], spot.width * view.size, spot.angle + view.turn)
    return crop(picture, shown.scaled(zoom), view.stretch)


def name(
    reader: Reader, sources: Sources, spots: Sequence[Scored], views: Sequence[View]
) -> list[Seen]:
    """Each spot moves to where the first view shows its tile, which holds only for a plain view."""
    seen, weights = [], np.array([view.weight for view in views], np.float32)
    for start in range(0, len(spots), 16):  # small batches keep the memory low
        batch = spots[start : start + 16]
        crops = np.stack([cut_out(sources, spot, view) for _, spot in batch for view in views])
        answers = _run(reader.weights("namer"), namer_input(crops))
        answers = answers.reshape(len(batch), len(views), -1)
        parts = answers[..., :FACES], answers[..., FACES:-CORRECTION]
        faces, colours = (np.average(_chances(part), 1, weights) for part in parts)
        corrections = answers[:, 0, -CORRECTION:].clip(-1, 1).tolist()
        for at, (score, spot) in enumerate(batch):
            names, spot = faces[at, :NOTHING], spot.corrected(*corrections[at])
            seen.append(Seen(spot, score, float(names.sum()), names / names.sum(), colours[at]))
    return seen


@cache
def _network(weights: Path) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(weights.read_bytes(), np.uint8))


def forget_weights() -> None:
    """Frees the networks' memory. They are read from their files again when next needed."""
    _network.cache_clear()


def _run(weights: Path, pixels: Floats) -> Floats:
    with _busy:
        _network(weights).setInput(np.ascontiguousarray(pixels))
        return np.array(_network(weights).forward(), np.float32)


def _copies(picture: Pixels, sides: tuple[int, int], closest: float) -> Sources:
    """The picture at several zooms, so that one of them has the tiles at a size that is known."""
    side, copies = max(picture.shape[:2]), []
    zoom = min(sides[1] / side, max(1.0, sides[0] / side), closest)
    while side * zoom >= _SMALLEST:
        size = [max(round(length * zoom), 1) for length in picture.shape[1::-1]]
        method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
        copies.append((zoom, np.asarray(cv2.resize(picture, size, interpolation=method), np.uint8)))
        zoom /= 2
    return copies


def _find(reader: Reader, zoom: float, picture: Pixels, faintest: float) -> list[Scored]:
    rows, columns = (-side % (2 * STRIDE) for side in picture.shape[:2])
    padded = np.pad(picture, ((0, rows), (0, columns), (0, 0)), constant_values=BEYOND)
    found = _run(reader.weights("finder"), finder_input(padded[None]))[0]
    scores = 1 / (1 + np.exp(-found[0].clip(-30, 30)))
    peaks = (scores >= cv2.dilate(scores, np.ones((3, 3), np.uint8))) & (scores > faintest)
    spots = []
    for row, column in zip(*np.nonzero(peaks), strict=True):
        _, dx, dy, size, cos, sin = found[:, row, column].tolist()
        width = USUAL_WIDTH * math.exp(size)
        if WIDTHS[0] * 0.9 < width < WIDTHS[1] * 1.1:
            x, y = (float(cell + offset) * STRIDE for cell, offset in ((column, dx), (row, dy)))
            spot = Spot(x, y, width, math.atan2(sin, cos))
            spots.append((float(scores[row, column]), spot.scaled(1 / zoom)))
    return spots


def _chances(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True)) + 1e-9
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float32)
