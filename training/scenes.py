"""Drawn photos of tiles: on a table or a rack, at a slant, and in poor light."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from analyzer.photo.spots import (
    COLOURS,
    JOKER,
    NOTHING,
    RANKS,
    Floats,
    Pixels,
    Spot,
    spot_with_axes,
)
from training.backdrops import any_colour, any_wood, backdrop
from training.camera import any_view, photographed
from training.editions import WIDTH, Edition
from training.numerals import Fonts


class Label(NamedTuple):
    spot: Spot
    face: int
    colour: int


class Scene(NamedTuple):
    picture: Pixels
    labels: list[Label]


class Laid(NamedTuple):
    """A tile on the table, whose unit is a tile's width. The place is that of its middle."""

    x: float
    y: float
    angle: float
    face: int
    colour: int


def random_scene(rng: Random, fonts: Fonts, side: int = 400) -> Scene:
    edition, width = Edition.invent(rng, fonts), rng.uniform(34, 76)
    picture, reach = backdrop(rng, side, side, fonts), min(side / width * 0.6, 7)
    view = any_view(rng, side, width)
    kind, tall = rng.random(), len(edition.blank) / WIDTH
    if kind < 0.35:
        labels = _on_racks(rng, picture, edition, view, reach)
    else:
        tiles = _in_rows(rng, reach, tall) if kind < 0.75 else _strewn(rng, reach, tall)
        labels = draw_tiles(rng, picture, edition, view, list(tiles) if kind < 0.96 else [])
    return Scene(photographed(rng, picture), labels)


def _any_tile(rng: Random) -> tuple[int, int]:
    kind = rng.random()
    face = JOKER if kind < 0.07 else NOTHING if kind < 0.1 else rng.randint(1, RANKS)
    return face, rng.randrange(COLOURS)


def _in_rows(rng: Random, reach: float, tall: float) -> Iterator[Laid]:
    y, gap = -reach + rng.random(), rng.choice((0.0, 0.0, 0.01, 0.03, 0.08, 0.2))
    while y < reach:
        x = -reach + rng.uniform(-1, 1.5)
        while x < reach:
            flip, lean = math.pi * (rng.random() < 0.15), rng.gauss(0, 0.03)
            for step in range(length := rng.randint(1, 7)):
                turn = flip + lean + rng.gauss(0, 0.02) + math.pi * (rng.random() < 0.03)
                at = step * (1 + gap)
                yield Laid(x + at, y + at * lean + rng.gauss(0, 0.03), turn, *_any_tile(rng))
            x += length * (1 + gap) + rng.uniform(0.4, 2.5)
        y += tall + rng.choice((0.02, 0.08, 0.2, 0.5, 1.2))


def _strewn(rng: Random, reach: float, tall: float) -> Iterator[Laid]:
    places: list[tuple[float, float]] = []
    for _ in range(rng.randint(5, 90)):
        place = rng.uniform(-reach, reach), rng.uniform(-reach, reach)
        if all(math.dist(place, other) > tall * 1.03 for other in places):
            places.append(place)
            yield Laid(*place, rng.uniform(0, math.tau), *_any_tile(rng))


def _on_racks(
    rng: Random, picture: Floats, edition: Edition, view: Floats, reach: float
) -> list[Label]:
    """Each shelf's lip, and the row in front, hide the feet of the tiles."""
    labels, tall = [], len(edition.blank) / WIDTH
    colours = (0.1, 0.1, 0.1), (0.1, 0.15, 0.4), any_wood(rng), any_colour(rng), any_colour(rng)
    colour, end = np.array(rng.choice(colours)), reach + 1

    def shelf(top: float, bottom: float) -> None:
        corners = [(-end - 1, top), (end + 1, top), (end + 1, bottom), (-end - 1, bottom)]
        shade = (colour * rng.uniform(0.6, 1.3)).tolist()
        cv2.fillConvexPoly(picture, project(view, corners).astype(np.int32), shade)

    y, shown = -reach * rng.uniform(0.4, 0.9), edition.numeral_y + edition.numeral_height * 0.44
    while y < reach:
        shelf(y - tall / 2 + rng.uniform(-0.25, 0.6), y + tall / 2)
        seen = min(tall, rng.uniform(shown, tall + 0.3))
        gap, tiles, x = rng.choice((0.0, 0.0, 0.02, 0.05, 0.15)), [], -reach - rng.random()
        while (x := x + 1 + gap + rng.uniform(0.2, 2) * (rng.random() < 0.2)) < end:
            turn = rng.gauss(0, 0.02) + math.pi * (seen == tall and rng.random() < 0.06)
            tiles.append(Laid(x, y, turn, *_any_tile(rng)))
        labels += draw_tiles(rng, picture, edition, view, tiles)
        lip = y - tall / 2 + seen
        shelf(lip, y + tall / 2 + 0.3)
        y = lip + tall / 2 + rng.choice((0.12, 0.3, 0.3, 0.5, 2))
    return labels


def project(matrix: Floats, points: Sequence[tuple[float, float]]) -> Floats:
    return np.asarray(
        cv2.perspectiveTransform(np.array([points], np.float32), matrix)[0], np.float32
    )


def draw_tiles(
    rng: Random, picture: Floats, edition: Edition, view: Floats, tiles: Sequence[Laid]
) -> list[Label]:
    """Each tile has a shadow and a side under its face."""
    rows, labels = len(edition.blank), []
    corners = [(0.0, 0.0), (WIDTH, 0.0), (WIDTH, rows), (0.0, rows)]
    to_picture = []
    for tile in tiles:
        cos, sin = math.cos(tile.angle) / WIDTH, math.sin(tile.angle) / WIDTH
        lay = np.array([[cos, -sin, tile.x], [sin, cos, tile.y], [0, 0, 1]])
        to_picture.append(view @ lay @ np.array([[1, 0, -WIDTH / 2], [0, 1, -rows / 2], [0, 0, 1]]))
    thick = np.array([rng.gauss(0, 0.07), rng.gauss(0.03, 0.1)]) * abs(view[0, :2]).max()
    shadows, cast = (
        np.zeros(picture.shape[:2], np.float32),
        np.array([rng.gauss(0, 4), rng.gauss(2, 4)]),
    )
    for matrix in to_picture:
        cv2.fillConvexPoly(
            shadows, (project(matrix, corners) + cast + thick).astype(np.int32), (1,)
        )
    picture *= 1 - cv2.blur(shadows, (rng.randint(2, 11),) * 2)[..., None] * rng.uniform(0.1, 0.7)
    side = (edition.blank[rows // 2, 8] * rng.uniform(0.5, 1.12)).tolist()
    for matrix in to_picture:
        cv2.fillConvexPoly(picture, (project(matrix, corners) + thick).astype(np.int32), side)
    for tile, matrix in zip(tiles, to_picture, strict=True):
        box = project(matrix, corners)
        left, top = np.maximum(box.min(0).astype(int) - 1, 0)
        right, bottom = np.maximum(box.max(0).astype(int) + 2, 0)
        if not (area := picture[top:bottom, left:right]).size:
            continue
        face = edition.face(rng, tile.face, tile.colour) * rng.uniform(0.9, 1.03)
        local = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
        size = area.shape[1], area.shape[0]
        alpha = cv2.warpPerspective(edition.outline, local, size)[..., None]
        area += (
            cv2.warpPerspective(face, local, size, borderMode=cv2.BORDER_REPLICATE) - area
        ) * alpha
        y = edition.numeral_y * WIDTH
        middle, beside, above = project(
            matrix, [(WIDTH / 2, y), (WIDTH, y), (WIDTH / 2, y - WIDTH / 2)]
        )
        spot = spot_with_axes(middle, 2 * (beside - middle), 2 * (above - middle))
        if tile.face != NOTHING:
            labels.append(Label(spot, tile.face, tile.colour))
    return labels
