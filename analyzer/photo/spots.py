"""Where a tile lies in a picture, and what the two networks are shown. Training shares this."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # rows, columns, RGB
Floats = NDArray[np.float32]

STRIDE = 8  # pixels to a cell of the finder's map
WIDTHS = (16.0, 80.0)  # of the tiles that the finder knows, in pixels
USUAL_WIDTH = 36.0
CROP = 64  # pixels to a side of what the namer sees
CROP_SPAN = 1.7  # in tile widths
BEYOND = 90  # the grey past a picture's edge

# The namer's outputs: a face, a colour, and a correction as `Spot.corrected` takes it.
RANKS = 13
JOKER, NOTHING = 0, RANKS + 1  # the other faces are the numbers
FACES = RANKS + 2
COLOURS = 4
CORRECTION = 5


class Spot(NamedTuple):
    """The middle of a tile's numeral, which shows even when a rack hides the tile's foot."""

    x: float
    y: float
    width: float  # of the tile
    angle: float  # clockwise from upright, in radians

    def point(self, right: float, down: float) -> tuple[float, float]:
        """A point given in tile widths, as the tile itself sees it."""
        cos, sin = math.cos(self.angle) * self.width, math.sin(self.angle) * self.width
        return self.x + right * cos - down * sin, self.y + right * sin + down * cos

    def reach(self, other: "Spot") -> float:
        """How far apart they are, in widths of the larger."""
        return math.dist(self[:2], other[:2]) / max(self.width, other.width)

    def scaled(self, factor: float) -> "Spot":
        return Spot(self.x * factor, self.y * factor, self.width * factor, self.angle)

    def corrected(self, right: float, down: float, growth: float, cos: float, sin: float) -> "Spot":
        """Moved by tile widths, grown by a logarithm, and turned."""
        turn = math.atan2(sin, cos)
        return Spot(*self.point(right, down), self.width * math.exp(growth), self.angle + turn)

    def correction_to(self, other: "Spot") -> tuple[float, ...]:
        cos, sin = math.cos(self.angle) / self.width, math.sin(self.angle) / self.width
        x, y, turn = other.x - self.x, other.y - self.y, other.angle - self.angle
        growth = math.log(other.width / self.width)
        return x * cos + y * sin, y * cos - x * sin, growth, math.cos(turn), math.sin(turn)


def spot_with_axes(middle: Floats, across: Floats, up: Floats) -> Spot:
    """Each axis is a tile's width long. At a slant they are not square, so the angle is a mean."""
    angle = math.atan2(across[1] + up[0], across[0] - up[1])
    return Spot(float(middle[0]), float(middle[1]), math.hypot(*across), angle)


def crop(picture: Pixels, spot: Spot, stretch: Floats | None = None) -> Pixels:
    """The tile upright in a square. It is sampled at twice the size, so that thin strokes stay.

    `stretch` is a 2 × 2 matrix that the picture goes through first.
    """
    size = CROP * (2 if spot.width * CROP_SPAN > CROP * 1.3 else 1)
    step = spot.width * CROP_SPAN / size
    cos, sin = math.cos(spot.angle) * step, math.sin(spot.angle) * step
    axes = np.array([[cos, -sin], [sin, cos]])
    if stretch is not None:
        axes = np.linalg.inv(stretch) @ axes
    matrix = np.column_stack([axes, spot[:2] - axes.sum(axis=1) * size / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    square = cv2.warpAffine(picture, matrix, (size, size), flags=flags, borderValue=[BEYOND] * 3)
    return np.asarray(cv2.resize(square, (CROP, CROP), interpolation=cv2.INTER_AREA), np.uint8)


def namer_input(crops: Pixels) -> Floats:
    """A tile is near white, so dividing by its own colour takes the lamp's colour away."""
    middle = crops[:, CROP * 5 // 16 : CROP * 12 // 16 : 2, CROP // 4 : CROP * 3 // 4 : 2]
    pixels = np.sort(middle.reshape(len(crops), -1, 3), axis=1, kind="stable")
    white = pixels[:, pixels.shape[1] * 85 // 100].astype(np.float32) + 8
    balanced = np.minimum(crops / white[:, None, None], 1.5) * 3 - 2
    return np.asarray(balanced.transpose(0, 3, 1, 2), np.float32)


def finder_input(pictures: Pixels) -> Floats:
    """On a logarithmic scale a tile in shadow has the same contrast as one in the light."""
    levels = np.log(np.arange(256, dtype=np.float32) + 16) * 1.5 - 7
    return np.asarray(levels[pictures].transpose(0, 3, 1, 2), np.float32)
