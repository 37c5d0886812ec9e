"""Undoing a steep slant, which squashes a picture in one direction."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from analyzer.photo.spots import BEYOND, Floats, Pixels, Spot, spot_with_axes

_STRETCH = 1.6  # undoes about 50 degrees


class Slant(NamedTuple):
    heading: float  # in which the picture is squashed, in radians

    @property
    def undoing(self) -> Floats:
        """A 2 × 2 matrix that keeps areas as they are."""
        along = np.array([math.cos(self.heading), math.sin(self.heading)])
        stretch = np.eye(2) + (_STRETCH - 1) * np.outer(along, along)
        return np.asarray(stretch / math.sqrt(_STRETCH), np.float32)

    def flattened(self, picture: Pixels) -> tuple[Pixels, Floats]:
        """The picture as from above, and the 2 × 3 matrix that leads back from it."""
        rows, columns = picture.shape[:2]
        corners = np.array([(0, 0), (columns, 0), (0, rows), (columns, rows)]) @ self.undoing
        there = np.column_stack([self.undoing, -corners.min(axis=0)])
        size = np.ceil(np.ptp(corners, axis=0)).astype(int).tolist()
        flat = cv2.warpAffine(picture, there, size, borderValue=[BEYOND] * 3)
        return np.asarray(flat, np.uint8), np.asarray(cv2.invertAffineTransform(there), np.float32)


SLANTS = tuple(Slant(eighth * math.tau / 8) for eighth in range(4))


def carried(spot: Spot, matrix: Floats) -> Spot:
    """Where a 2 × 3 matrix takes a spot."""
    middle, beside, above = (matrix @ (*spot.point(*at), 1) for at in ((0, 0), (1, 0), (0, -1)))
    return spot_with_axes(middle, beside - middle, above - middle)
