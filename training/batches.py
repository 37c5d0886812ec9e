"""Batches for the two networks, cut from scenes with a new turn, size and light each time."""

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from analyzer.photo.spots import (
    CROP,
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
from training.scenes import Label, Scene

PATCH = 160
DRAWN = 0
_SHARE_OF_FALSE_TILES = 0.1
# The finder also meets a photo at zooms that do not suit it, and must then keep quiet.
_TOO_NEAR, _TOO_FAR = (100, 320), (6, 12)


class Batches:
    shares: tuple[float, ...] = (0.7, 0.19, 0.11)  # of drawn scenes, reprints and photos
    # In widths from a numeral: how far off it is still read, and from where a spot is no tile.
    farthest, off_the_mark = 0.38, 0.48

    def __init__(self, rng: Random, *sources: Sequence[Scene]) -> None:
        """The sources are the drawn scenes, the reprints and the photos."""
        self.rng, self.scenes = rng, [scenes or sources[DRAWN] for scenes in sources]
        tiles = [
            [(scene, tile) for scene in scenes for tile in scene.labels if _is_whole(scene, tile)]
            for scenes in sources
        ]
        self.tiles = [found or tiles[DRAWN] for found in tiles]
        self.false_tiles: list[Pixels] = []

    def _source(self) -> int:
        return self.rng.choices(range(len(self.shares)), self.shares)[0]

    def for_finder(self, size: int) -> tuple[Floats, Floats]:
        """The targets are those of `Finder`, and then how much the last five count."""
        patches, targets = zip(*(self._patch() for _ in range(size)), strict=True)
        return finder_input(np.stack(patches)), np.stack(targets)

    def _patch(self) -> tuple[Pixels, Floats]:
        rng, source = self.rng, self._source()
        scene = rng.choice(self.scenes[source])
        rows, columns = scene.picture.shape[:2]
        x, y = rng.uniform(0.2, 0.8) * columns, rng.uniform(0.2, 0.8) * rows
        width = scene.labels[len(scene.labels) // 2].spot.width if scene.labels else 50
        if rng.random() < 0.65:
            scene, (spot, _, _) = rng.choice(self.tiles[source])
            (x, y), width = spot.point(rng.gauss(0, 0.8), rng.gauss(0, 0.8)), spot.width
        widths = rng.choices((WIDTHS, _TOO_NEAR, _TOO_FAR), (0.87, 0.11, 0.02))[0]
        zoom = math.exp(rng.uniform(*np.log(widths))) / width
        turn = rng.uniform(0, math.tau) if rng.random() < 0.55 else rng.gauss(0, 0.1)
        cos, sin = math.cos(turn) * zoom, math.sin(turn) * zoom
        squeeze = self.squeeze(source)
        matrix = np.array([[cos, -sin, 0], [sin, cos, 0]])
        matrix[:, :2] @= squeeze
        matrix[:, 2] = PATCH / 2 - matrix[:, :2] @ (x, y)
        fine = 2 if zoom < 0.7 else 1
        edge = [rng.randrange(200)] * 3
        patch = cv2.warpAffine(scene.picture, matrix * fine, (PATCH * fine,) * 2, borderValue=edge)
        patch = cv2.resize(patch, (PATCH, PATCH), interpolation=cv2.INTER_AREA)
        target = np.zeros((7, PATCH // STRIDE, PATCH // STRIDE), np.float32)
        for spot, _, _ in scene.labels:
            is_seen = 0 <= spot.x < scene.picture.shape[1] and 0 <= spot.y < len(scene.picture)
            right, down = matrix[:, :2] @ Spot(0, 0, *spot[2:]).point(0, 1)
            if is_seen and _TOO_FAR[1] < (width := math.hypot(right, down)) < _TOO_NEAR[0]:
                x, y = matrix @ (spot.x, spot.y, 1)
                _mark(target, Spot(x, y, width, math.atan2(-right, down)))
        return self.relit(np.asarray(patch, np.uint8), source), target

    def for_namer(self, size: int) -> tuple[Floats, NDArray[np.int64], Floats]:
        """The crops, their faces and colours, and their corrections."""
        crops, names, corrections = zip(*(self._crop() for _ in range(size)), strict=True)
        return namer_input(np.stack(crops)), np.array(names), np.array(corrections, np.float32)

    def _crop(self) -> tuple[Pixels, tuple[int, int], tuple[float, ...]]:
        rng, source = self.rng, self._source()
        scene, (spot, face, colour) = rng.choice(self.tiles[source])
        if self.false_tiles and rng.random() < _SHARE_OF_FALSE_TILES:
            square = self.relit(rng.choice(self.false_tiles), 1)
            return square, (NOTHING, 0), spot.correction_to(spot)
        if (kind := rng.random()) < 0.12:
            scene, face = scene if rng.random() < 0.6 else rng.choice(self.scenes[source]), NOTHING
            shown = self.no_tile(scene, spot)
        else:
            shown = self._near(spot, *((0.17, 0.27) if kind < 0.42 else (0.045, 0.1)))
        square = self.cut(scene.picture, shown, spot, source)
        if rng.random() < 0.2:  # a tile that is far away
            small = cv2.resize(square, (rng.randint(26, 50),) * 2, interpolation=cv2.INTER_AREA)
            square = np.asarray(cv2.resize(small, (CROP, CROP)), np.uint8)
        if rng.random() < 0.15:  # a finger, a crumb or a gleam
            centre = rng.randrange(CROP), rng.randrange(CROP)
            radius = max(round(math.dist(centre, (CROP / 2,) * 2) * 0.55), 2)
            cv2.circle(square, centre, radius, [rng.randrange(256) for _ in range(3)], -1)
        return self.relit(square, source), (face, colour), shown.correction_to(spot)

    def cut(self, picture: Pixels, shown: Spot, real: Spot, source: int) -> Pixels:
        """What the namer sees at `shown`, when the piece lies at `real`."""
        return crop(picture, shown)

    def squeeze(self, source: int) -> Floats:
        """A 2 × 2 matrix that the finder's next patch goes through."""
        return np.eye(2, dtype=np.float32)

    def _near(self, spot: Spot, offset: float, growth: float) -> Spot:
        rng = self.rng
        away = min(abs(rng.gauss(0, offset * 3.7)), 1) * self.farthest
        heading = rng.uniform(0, math.tau)
        turn = rng.gauss(0, 0.14)
        if rng.random() < 0.25:
            turn += rng.choice((math.pi, rng.uniform(0, math.tau)))
        width = spot.width * math.exp(min(max(rng.gauss(0, growth), -0.6), 0.6))
        place = spot.point(away * math.cos(heading), away * math.sin(heading))
        return Spot(*place, width, spot.angle + turn)

    def no_tile(self, scene: Scene, near: Spot) -> Spot:
        """A place between numerals, or a view that is much too close to hold a tile."""
        rng, shown = self.rng, self._near(near, 0.1, 0.25)
        if rng.random() < 0.1:
            return shown._replace(width=near.width * rng.uniform(0.2, 0.38))
        while True:
            x, y = near.point(rng.gauss(0, 1.2), rng.gauss(0.4, 1.2))
            spots = (label.spot for label in scene.labels)
            if all(math.dist((x, y), spot[:2]) > self.off_the_mark * spot.width for spot in spots):
                return shown._replace(x=x, y=y)

    def relit(self, pixels: Pixels, source: int) -> Pixels:
        """Drawn scenes have their own light. The photos are few, so they get more change."""
        rng, strength = self.rng, 0.4 if source == DRAWN else 1
        gains = np.exp([rng.gauss(0, 0.09) * strength for _ in range(3)]) * (
            1 - rng.random() ** 2 * 0.7 * strength
        )
        levels = np.linspace(0, 1, 256)[:, None] ** math.exp(rng.gauss(0, 0.2)) * gains
        table = (np.clip(levels, 0, 1) * 255).astype(np.uint8)[None]
        return np.asarray(cv2.LUT(pixels, table), np.uint8)


def _is_whole(scene: Scene, label: Label) -> bool:
    (rows, columns), (x, y, width, _) = scene.picture.shape[:2], label.spot
    return min(x, y, columns - x, rows - y) > 0.35 * width


def _mark(target: Floats, spot: Spot) -> None:
    cells = target.shape[1]
    x, y = spot.x / STRIDE, spot.y / STRIDE
    if not (0 <= x < cells and 0 <= y < cells):
        return
    column, row = int(x), int(y)
    down, across = np.ogrid[:cells, :cells]
    spread = max(spot.width / STRIDE / 6, 0.55)
    peak = np.exp(-((across - column) ** 2 + (down - row) ** 2) / (2 * spread**2))
    rows, columns = np.nonzero(peak > np.maximum(target[0], 0.15))
    target[1, rows, columns], target[2, rows, columns] = x - columns, y - rows
    size = math.log(spot.width / USUAL_WIDTH)
    target[3:6, rows, columns] = np.array([[size], [math.cos(spot.angle)], [math.sin(spot.angle)]])
    target[6, rows, columns] = peak[rows, columns]
    np.maximum(target[0], peak, out=target[0])
