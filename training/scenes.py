"""Drawn photos of tiles: on a table or a rack, at a slant, and in poor light."""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from analyzer.photo.spots import COLOURS, JOKER, NOTHING, RANKS, Floats, Pixels, Spot
from training.editions import WIDTH, Edition, lettering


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


def random_scene(rng: Random, fonts: Sequence[Sequence[str]], side: int = 400) -> Scene:
    edition, width = Edition.invent(rng, fonts), rng.uniform(34, 68)
    picture, reach = backdrop(rng, side, side, fonts), side / width / 2
    view = _view(rng, side, width)
    kind, tall = rng.random(), len(edition.blank) / WIDTH
    if kind < 0.3:
        labels = _on_racks(rng, picture, edition, view, reach)
    else:
        tiles = _in_rows(rng, reach, tall) if kind < 0.7 else _strewn(rng, reach, tall)
        labels = draw_tiles(rng, picture, edition, view, list(tiles) if kind < 0.96 else [])
    return Scene(photographed(rng, picture), labels)


def _view(rng: Random, side: int, width: float) -> Floats:
    """From the table to the picture, for a camera that is turned and tilted."""

    def turn(angle: float) -> Floats:
        cos, sin = math.cos(angle), math.sin(angle)
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32)

    tilt = min(abs(rng.gauss(0, 0.5)), 0.95)
    slant = np.array(
        [[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / rng.uniform(12, 40), 1]]
    )
    table = rng.gauss(0, 0.2) if rng.random() < 0.6 else rng.uniform(0, math.tau)
    frame = np.array([[width, 0, side / 2], [0, width, side / 2], [0, 0, 1]])
    return np.asarray(frame @ turn(rng.gauss(0, 0.1)) @ slant @ turn(table), np.float32)


def _any_tile(rng: Random) -> tuple[int, int]:
    kind = rng.random()
    face = JOKER if kind < 0.07 else NOTHING if kind < 0.1 else rng.randint(1, RANKS)
    return face, rng.randrange(COLOURS)


def _in_rows(rng: Random, reach: float, tall: float) -> Iterator[Laid]:
    y, gap = -reach + rng.random(), rng.choice((0.0, 0.01, 0.03, 0.08, 0.2))
    while y < reach:
        x = -reach + rng.uniform(-1, 1.5)
        while x < reach:
            flip, lean = math.pi * (rng.random() < 0.15), rng.gauss(0, 0.03)
            for step in range(length := rng.randint(1, 7)):
                turn = flip + lean + rng.gauss(0, 0.02) + math.pi * (rng.random() < 0.03)
                at = step * (1 + gap)
                yield Laid(x + at, y + at * lean + rng.gauss(0, 0.03), turn, *_any_tile(rng))
            x += length * (1 + gap) + rng.uniform(0.4, 2.5)
        y += tall + rng.choice((0.05, 0.2, 0.5, 1.2))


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
    colour = np.array(
        rng.choice(((0.1, 0.1, 0.1), (0.1, 0.15, 0.4), (0.5, 0.3, 0.15), _any_colour(rng)))
    )

    def shelf(top: float, bottom: float) -> None:
        corners = [(-reach * 2, top), (reach * 2, top), (reach * 2, bottom), (-reach * 2, bottom)]
        shade = (colour * rng.uniform(0.6, 1.3)).tolist()
        cv2.fillConvexPoly(picture, _project(view, corners).astype(np.int32), shade)

    y, shown = -reach * rng.uniform(0.4, 0.9), edition.numeral_y + edition.numeral_height / 2 + 0.12
    while y < reach:
        shelf(y - tall / 2 - rng.uniform(0, 0.3), y + tall / 2)
        gap, tiles, x = rng.choice((0.0, 0.02, 0.05, 0.15)), [], -reach - rng.random()
        while (x := x + 1 + gap + rng.uniform(0.2, 2) * (rng.random() < 0.2)) < reach + 1:
            turn = rng.gauss(0, 0.015) + math.pi * (rng.random() < 0.02)
            tiles.append(Laid(x, y, turn, *_any_tile(rng)))
        labels += draw_tiles(rng, picture, edition, view, tiles)
        lip = y - tall / 2 + min(tall, rng.uniform(shown, tall + 0.3))
        shelf(lip, y + tall / 2 + 0.3)
        y = lip + tall / 2 + rng.choice((0.3, 0.3, 0.5, 2))
    return labels


def _project(matrix: Floats, points: Sequence[tuple[float, float]]) -> Floats:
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
    thick = np.array([rng.gauss(0, 0.04), rng.uniform(0, 0.14)]) * abs(view[0, :2]).max()
    shadows, cast = (
        np.zeros(picture.shape[:2], np.float32),
        np.array([rng.gauss(0, 4), rng.gauss(2, 4)]),
    )
    for matrix in to_picture:
        cv2.fillConvexPoly(
            shadows, (_project(matrix, corners) + cast + thick).astype(np.int32), (1,)
        )
    picture *= 1 - cv2.blur(shadows, (rng.randint(2, 11),) * 2)[..., None] * rng.uniform(0.1, 0.7)
    side = (edition.blank[rows // 2, 8] * rng.uniform(0.55, 0.95)).tolist()
    for matrix in to_picture:
        cv2.fillConvexPoly(picture, (_project(matrix, corners) + thick).astype(np.int32), side)
    for tile, matrix in zip(tiles, to_picture, strict=True):
        box = _project(matrix, corners)
        left, top = np.maximum(box.min(0).astype(int) - 1, 0)
        right, bottom = np.maximum(box.max(0).astype(int) + 2, 0)
        if not (area := picture[top:bottom, left:right]).size:
            continue
        face = edition.face(rng, tile.face, tile.colour) * rng.uniform(0.94, 1.03)
        local = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrix
        size = area.shape[1], area.shape[0]
        alpha = cv2.warpPerspective(edition.outline, local, size)[..., None]
        area += (
            cv2.warpPerspective(face, local, size, borderMode=cv2.BORDER_REPLICATE) - area
        ) * alpha
        y = edition.numeral_y * WIDTH
        middle, beside, above = _project(
            matrix, [(WIDTH / 2, y), (WIDTH, y), (WIDTH / 2, y - WIDTH / 2)]
        )
        across, up = beside - middle, above - middle
        # At a slant the two axes are no longer square, so the angle is that of their mean.
        angle = math.atan2(across[1] + up[0], across[0] - up[1])
        spot = Spot(float(middle[0]), float(middle[1]), 2 * math.hypot(*across), angle)
        if tile.face != NOTHING:
            labels.append(Label(spot, tile.face, tile.colour))
    return labels


def _any_colour(rng: Random) -> tuple[float, ...]:
    grey, vivid = rng.random(), rng.random() ** 2
    return tuple(grey + (rng.random() - grey) * vivid for _ in range(3))


def _noise(rng: Random, rows: int, columns: int, cells: tuple[int, int]) -> Floats:
    grid = np.random.default_rng(rng.getrandbits(32)).standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(grid, (columns, rows), interpolation=cv2.INTER_CUBIC), np.float32)


def backdrop(rng: Random, rows: int, columns: int, fonts: Sequence[Sequence[str]]) -> Floats:
    """Wood, cloth or stone, with a pattern, some clutter and some writing that is no tile."""
    wood = (rng.uniform(0.4, 0.85), rng.uniform(0.25, 0.55), rng.uniform(0.1, 0.35))
    picture = np.full(
        (rows, columns, 3), rng.choice((wood, _any_colour(rng), _any_colour(rng))), np.float32
    )
    for _ in range(rng.randint(1, 3)):
        cells = rng.choice((3, 8, 30, 100, 200)), rng.choice((3, 8, 30, 100, 200))
        picture *= 1 + _noise(rng, rows, columns, cells)[..., None] * rng.uniform(0, 0.16)
    if rng.random() < 0.15:
        pitch, colour, line = rng.randint(12, 70), _any_colour(rng), rng.randint(1, 9)
        for at in range(0, max(rows, columns), pitch):
            picture[at : at + line] = picture[:, at : at + line] = colour
    for _ in range(rng.choice((0, 0, 2, 6, 25))):
        centre, axes = (
            (rng.randrange(columns), rng.randrange(rows)),
            (rng.randint(3, 50), rng.randint(3, 50)),
        )
        thickness = rng.choice((-1, -1, 2, 5))
        cv2.ellipse(
            picture,
            centre,
            axes,
            rng.uniform(0, 180),
            0,
            rng.choice((200, 360)),
            _any_colour(rng),
            thickness,
        )
    for _ in range(rng.choice((0, 0, 0, 2, 5))):
        text = "".join(rng.choices("abcdefghkmnprstuwABEGHKMRSW 2345", k=rng.randint(4, 9))) + "e"
        scale = rng.uniform(0.15, 0.6)
        mask = cv2.resize(
            lettering.__wrapped__(rng.choice(rng.choice(fonts)), text), None, fx=scale, fy=scale
        )
        area = picture[rng.randrange(rows) :, rng.randrange(columns) :][
            : len(mask), : mask.shape[1]
        ]
        area += (np.array(_any_colour(rng), np.float32) - area) * mask[
            : len(area), : area.shape[1], None
        ]
    return picture


def photographed(rng: Random, picture: Floats, harshness: float = 1) -> Pixels:
    """Uneven and tinted light, a shadow, glare, blur, noise and JPEG."""
    rows, columns = picture.shape[:2]
    light = np.exp(_noise(rng, rows, columns, (3, 3)) * rng.uniform(0, 0.25) * harshness)
    if rng.random() < 0.3 * harshness:
        edge = np.clip(_noise(rng, rows, columns, (3, 4)) * rng.uniform(2, 20), 0, 1)
        light *= 1 - edge * rng.uniform(0.2, 0.55)
    warmth, gain = rng.uniform(-0.12, 0.35) * harshness, 1.1 - rng.random() ** 2 * 0.75 * harshness
    tint = np.array([1, 1 - warmth * rng.uniform(0.3, 0.6), 1 - warmth * 1.3], np.float32) * gain
    picture = picture * light[..., None] * tint
    if rng.random() < 0.25 * harshness:
        picture += np.clip(_noise(rng, rows, columns, (5, 5)) - 0.6, 0, 1)[..., None] * 0.3 * gain
    blurred = cv2.GaussianBlur(
        picture,
        (0, 0),
        0.4 + rng.random() ** 3 * 1.5 * harshness,
        sigmaY=0.4 + rng.random() ** 3 * 1.5 * harshness,
    )
    blurred += (
        _noise(rng, rows, columns, (rows // 2, columns // 2))[..., None] * rng.random() ** 2 * 0.03
    )
    pixels = (np.clip(blurred, 0, 1) * 255).astype(np.uint8)
    _, saved = cv2.imencode(
        ".jpg", pixels[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 95)]
    )
    return np.ascontiguousarray(
        np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))[..., ::-1], np.uint8
    )
