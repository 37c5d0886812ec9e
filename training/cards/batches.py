"""Batches of cards' corners, which lie closer together than tiles do."""

import math

import cv2
import numpy as np

from analyzer.photo.spots import Floats, Pixels, Spot, crop
from training.batches import DRAWN, Batches
from training.scenes import Scene

_TILTED, _DAZZLED = 0.35, 0.15  # shares of the examples


class CardBatches(Batches):
    """The sources are the drawn scenes and the photos."""

    shares = (0.68, 0.32)
    farthest, off_the_mark = 0.2, 0.33

    def cut(self, picture: Pixels, shown: Spot, real: Spot, source: int) -> Pixels:
        """A card that is propped up looks narrow and leans, and the photos show few decks.

        So corners are made wider, narrower and slanted. Their middle line stays where it is.
        """
        rng, is_tilted = self.rng, self.rng.random() < _TILTED
        wider = math.exp(rng.gauss(0, 0.33 if is_tilted else 0.16 * (source != DRAWN))) - 1
        lean = rng.gauss(0, 0.45) * is_tilted
        across = np.array([math.cos(real.angle), math.sin(real.angle)])
        down = np.array([-across[1], across[0]])
        stretch = np.eye(2) + np.outer(wider * across + lean * down, across)
        x, y = real[:2] + np.linalg.solve(stretch, np.subtract(shown[:2], real[:2]))
        return crop(picture, shown._replace(x=x, y=y), stretch.astype(np.float32))

    def squeeze(self, source: int) -> Floats:
        if self.rng.random() > _TILTED:
            return super().squeeze(source)
        heading = self.rng.uniform(0, math.pi)
        way = np.array([math.cos(heading), math.sin(heading)])
        change = self.rng.uniform(0.6 if source == DRAWN else 0.45, 1)
        return np.asarray((np.eye(2) + (change - 1) * np.outer(way, way)) / change**0.5, "f")

    def no_tile(self, scene: Scene, near: Spot) -> Spot:
        """A view from much too far away holds no corner either."""
        shown = super().no_tile(scene, near)
        if self.rng.random() < 0.12:
            return shown._replace(width=near.width * self.rng.uniform(2.4, 4.5))
        return shown

    def relit(self, pixels: Pixels, source: int) -> Pixels:
        rng = self.rng
        if rng.random() < 0.04:  # so that a suit is known by its shape too
            pixels = np.dstack([cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)] * 3).astype(np.uint8)
        if rng.random() < _DAZZLED:  # the paper burns out, and thin strokes fade into it
            gain = rng.uniform(0.9, 1.5) * 255 / (np.percentile(pixels[::4, ::4], 85) + 10)
            haze = rng.uniform(0, 0.5)
            bright = cv2.convertScaleAbs(pixels, alpha=gain * (1 - haze), beta=255 * haze)
            return np.asarray(bright, np.uint8)
        return super().relit(pixels, source)
