"""Where a tile lies in a picture, and what the two networks are shown. Training shares this."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]  # rows, columns, RGB
Floats = NDArray[np.float32]

STRIDE = 8  # pixels to a cell of the finder's map
WIDTHS = (18.0, 72.0)  # of the tiles that the finder knows, in pixels
USUAL_WIDTH = 36.0
CROP = 64  # pixels to a side of what the namer sees
CROP_SPAN = 1.7  # in tile widths

# The namer's outputs: a face, a colour, and how far the crop is turned, as a cosine and a sine.
RANKS = 13
JOKER, NOTHING = 0, RANKS + 1  # the other faces are the numbers
FACES = RANKS + 2
COLOURS = 4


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

    def scaled(self, factor: float) -> "Spot":
        return Spot(self.x * factor, self.y * factor, self.width * factor, self.angle)


def crop(picture: Pixels, spot: Spot) -> Pixels:
    """The tile upright in a square. It is sampled at twice the size, so that thin strokes stay."""
    size = CROP * (2 if spot.width * CROP_SPAN > CROP * 1.3 else 1)
    corner = np.array(spot.point(-CROP_SPAN / 2, -CROP_SPAN / 2))
    step = spot.width * CROP_SPAN / size
    cos, sin = math.cos(spot.angle) * step, math.sin(spot.angle) * step
    matrix = np.array([[cos, -sin, corner[0]], [sin, cos, corner[1]]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    square = cv2.warpAffine(picture, matrix, (size, size), flags=flags, borderValue=(90, 90, 90))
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
