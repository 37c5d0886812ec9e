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
_SHARE_OF_PHOTOS = 0.2
_SHARE_OF_FALSE_TILES = 0.15


class Batches:
    def __init__(self, rng: Random, drawn: Sequence[Scene], photos: Sequence[Scene]) -> None:
        self.rng, self.scenes = rng, (drawn, [_at_usual_size(photo) for photo in photos] or drawn)
        self.tiles = [
            [
                (scene, label)
                for scene in scenes
                for label in scene.labels
                if _is_whole(scene, label)
            ]
            for scenes in self.scenes
        ]
        self.false_tiles: list[Pixels] = []

    def _source(self) -> int:
        return int(self.rng.random() < _SHARE_OF_PHOTOS)

    def for_finder(self, size: int) -> tuple[Floats, Floats]:
        """The targets are those of `Finder`, and then how much the last five count."""
        patches, targets = zip(*(self._patch() for _ in range(size)), strict=True)
        return finder_input(np.stack(patches)), np.stack(targets)

    def _patch(self) -> tuple[Pixels, Floats]:
        rng, source = self.rng, self._source()
        scene = rng.choice(self.scenes[source])
        rows, columns = scene.picture.shape[:2]
        x, y, width = rng.uniform(0.25, 0.75) * columns, rng.uniform(0.25, 0.75) * rows, 50.0
        if source and rng.random() < 0.65:
            scene, label = rng.choice(self.tiles[source])
            x, y = (at + rng.gauss(0, label.spot.width) for at in label.spot[:2])
        if scene.labels:
            width = scene.labels[len(scene.labels) // 2].spot.width
        zoom = math.exp(rng.uniform(*np.log(WIDTHS))) / width
        turn = rng.uniform(0, math.tau) if rng.random() < 0.6 else rng.gauss(0, 0.1)
        cos, sin = math.cos(turn) * zoom, math.sin(turn) * zoom
        matrix = np.array([[cos, -sin, 0], [sin, cos, 0]])
        matrix[:, 2] = PATCH / 2 - matrix[:, :2] @ (x, y)
        fine = 2 if zoom < 0.7 else 1
        edge = [rng.randrange(200)] * 3
        patch = cv2.warpAffine(scene.picture, matrix * fine, (PATCH * fine,) * 2, borderValue=edge)
        patch = cv2.resize(patch, (PATCH, PATCH), interpolation=cv2.INTER_AREA)
        target = np.zeros((7, PATCH // STRIDE, PATCH // STRIDE), np.float32)
        for spot, _, _ in scene.labels:
            if 0 <= spot.x < scene.picture.shape[1] and 0 <= spot.y < scene.picture.shape[0]:
                x, y = matrix @ (spot.x, spot.y, 1)
                _mark(target, Spot(x, y, spot.width * zoom, spot.angle + turn))
        return self._relit(np.asarray(patch, np.uint8), source), target

    def for_namer(self, size: int) -> tuple[Floats, NDArray[np.int64], Floats]:
        """The crops, their faces and colours, and their turns."""
        crops, names, turns = zip(*(self._crop() for _ in range(size)), strict=True)
        directions = np.stack([np.cos(turns), np.sin(turns)], 1).astype(np.float32)
        return namer_input(np.stack(crops)), np.array(names), directions

    def _crop(self) -> tuple[Pixels, tuple[int, int], float]:
        rng, source = self.rng, self._source()
        if self.false_tiles and rng.random() < _SHARE_OF_FALSE_TILES:
            return self._relit(rng.choice(self.false_tiles), 1), (NOTHING, 0), 0.0
        scene, (spot, face, colour) = rng.choice(self.tiles[source])
        kind, turn = rng.random(), rng.gauss(0, 0.14)
        if kind < 0.2:
            turn += rng.choice((math.pi, rng.uniform(0, math.tau)))
        place = spot.point(rng.gauss(0, 0.055), rng.gauss(0, 0.055))
        if kind > 0.88:
            scene, face = scene if rng.random() < 0.6 else rng.choice(self.scenes[source]), NOTHING
            place, turn = (
                self._empty_place(scene, spot),
                rng.choice((turn, rng.uniform(0, math.tau))),
            )
        shown = Spot(*place, spot.width * math.exp(rng.gauss(0, 0.13)), spot.angle - turn)
        square = crop(scene.picture, shown)
        if rng.random() < 0.2:  # a tile that is far away
            small = cv2.resize(square, (rng.randint(26, 50),) * 2, interpolation=cv2.INTER_AREA)
            square = np.asarray(cv2.resize(small, (CROP, CROP)), np.uint8)
        return self._relit(square, source), (face, colour), turn

    def _empty_place(self, scene: Scene, near: Spot) -> tuple[float, float]:
        while True:
            place = near.point(self.rng.gauss(0, 1.2), self.rng.gauss(0.4, 1.2))
            if all(math.dist(place, spot[:2]) > 0.45 * spot.width for spot, _, _ in scene.labels):
                return place

    def _relit(self, pixels: Pixels, source: int) -> Pixels:
        """Drawn scenes have their own light. The photos are few, so they get more change."""
        rng, strength = self.rng, 1 if source else 0.4
        gains = np.exp([rng.gauss(0, 0.09) * strength for _ in range(3)]) * (
            1 - rng.random() ** 2 * 0.6 * strength
        )
        levels = np.linspace(0, 1, 256)[:, None] ** math.exp(rng.gauss(0, 0.2)) * gains
        table = (np.clip(levels, 0, 1) * 255).astype(np.uint8)[None]
        return np.asarray(cv2.LUT(pixels, table), np.uint8)


def _at_usual_size(scene: Scene) -> Scene:
    width = float(np.median([label.spot.width for label in scene.labels] or [80]))
    zoom = min(1.0, 64 / width)
    picture = cv2.resize(scene.picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    labels = [label._replace(spot=label.spot.scaled(zoom)) for label in scene.labels]
    return Scene(np.asarray(picture, np.uint8), labels)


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
