"""Batches of cards' corners, which lie closer together than tiles do."""

import math

import cv2
import numpy as np

from analyzer.photo.spots import Pixels, Spot, crop
from training.batches import DRAWN, Batches
from training.scenes import Scene


class CardBatches(Batches):
    """The sources are the drawn scenes and the photos."""

    shares = (0.76, 0.24)
    farthest, off_the_mark = 0.2, 0.33

    def cut(self, picture: Pixels, spot: Spot, source: int) -> Pixels:
        """The photos show few decks, so their corners are made wider and narrower."""
        if source == DRAWN:
            return crop(picture, spot)
        across = np.array([math.cos(spot.angle), math.sin(spot.angle)])
        change = math.exp(self.rng.gauss(0, 0.16)) - 1
        return crop(picture, spot, np.asarray(np.eye(2) + change * np.outer(across, across), "f"))

    def no_tile(self, scene: Scene, near: Spot) -> Spot:
        """A view from much too far away holds no corner either."""
        shown = super().no_tile(scene, near)
        if self.rng.random() < 0.12:
            return shown._replace(width=near.width * self.rng.uniform(2.4, 4.5))
        return shown

    def relit(self, pixels: Pixels, source: int) -> Pixels:
        if self.rng.random() < 0.04:  # so that a suit is known by its shape too
            pixels = np.dstack([cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)] * 3).astype(np.uint8)
        return super().relit(pixels, source)
