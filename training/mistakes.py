"""Places that the finder takes for tiles and that are none: cloth, lettering and logos."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import cv2
import numpy as np

from analyzer.photo.networks import TILES, View, candidates, cut_out
from analyzer.photo.spots import Pixels, Spot
from training.backdrops import backdrop
from training.batches import Batches
from training.camera import photographed
from training.numerals import Fonts
from training.scenes import Scene

_MOST_FROM_ONE = 40


def false_tiles(scenes: Sequence[Scene], rng: Random, fonts: Fonts) -> list[Pixels]:
    """Crops from these scenes, at their own size and enlarged, and from bare tables."""
    bare = (Scene(photographed(rng, backdrop(rng, 400, 400, fonts)), []) for _ in scenes)
    return [crop for scene in (*scenes, *bare) for crop in _crops(scene, rng)]


def _crops(scene: Scene, rng: Random) -> Iterator[Pixels]:
    zoom = max(1.0, rng.uniform(400, 1100) / max(scene.picture.shape[:2]))
    picture = np.asarray(cv2.resize(scene.picture, None, fx=zoom, fy=zoom), np.uint8)
    real = [label.spot.scaled(zoom) for label in scene.labels]
    sources, spots = candidates(TILES, picture, faintest=0.08)

    def is_false(spot: Spot) -> bool:
        off = Batches.off_the_mark
        return all(math.dist(spot[:2], tile[:2]) > off * tile.width for tile in real)

    for spot in [spot for _, spot in spots if is_false(spot)][:_MOST_FROM_ONE]:
        for turn in (0, rng.uniform(0, math.tau)):
            yield cut_out(sources, spot, View(math.exp(rng.gauss(0, 0.1)), turn))
