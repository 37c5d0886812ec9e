"""Made-up jokers, and the small marks that some tiles have under the numeral."""

import math
from random import Random

import cv2
import numpy as np

from analyzer.photo.spots import Floats, Pixels
from training.numerals import lettering


def any_joker(rng: Random, font: str) -> Floats:
    """A face, bare or with rays or a cap; or else a star or a word."""
    kind, mask = rng.random(), np.zeros((96, 96), np.uint8)
    if kind < 0.05:
        return lettering(font, rng.choice(("J", "JOKER")), 1)
    if kind < 0.1:
        _spikes(mask, rng.choice((5, 5, 6, 8)), 20)
        return np.asarray(mask / 255, np.float32)
    radius = 44 if kind < 0.55 else rng.randint(24, 35)
    if 0.55 <= kind < 0.75:
        _spikes(mask, rng.randint(8, 16), radius)
    elif 0.75 <= kind < 0.9:
        _spikes(mask, rng.randint(2, 4), radius - 4, 3.2)
    elif kind >= 0.9:  # hair, bells and a collar
        for _ in range(rng.randint(6, 16)):
            place, axes = (rng.randint(12, 84), rng.randint(12, 84)), (rng.randint(3, 16), 5)
            cv2.ellipse(mask, place, axes, rng.uniform(0, 180), 0, 360, (255,), rng.choice((-1, 2)))
    _face(rng, mask, radius, has_rim=rng.random() < 0.88)
    return np.asarray(mask / 255, np.float32)


def any_pip(rng: Random) -> Floats:
    """A dot, a ring, a star, a diamond or a heart."""
    kind, mask = rng.randrange(5), np.zeros((96, 96), np.uint8)
    if kind < 2:
        cv2.circle(mask, (48, 48), 40, (255,), 12 if kind else -1)
    elif kind < 4:
        _spikes(mask, kind + 2, 26)
    else:
        cv2.fillConvexPoly(mask, np.array([(8, 44), (88, 44), (48, 94)]), (255,))
        for x in (27, 69):
            cv2.circle(mask, (x, 30), 24, (255,), -1)
    return np.asarray(mask / 255, np.float32)


def _spikes(mask: Pixels, count: int, inner: float, sweep: float = math.tau) -> None:
    turns = (np.arange(2 * count + 1) / (2 * count) - 0.5) * sweep
    radii = np.where(np.arange(2 * count + 1) % 2, 47, inner)
    points = np.stack([48 + radii * np.sin(turns), 48 - radii * np.cos(turns)], 1)
    cv2.fillPoly(mask, [points.astype(np.int32)], (255,), cv2.LINE_AA)


def _face(rng: Random, mask: Pixels, radius: int, has_rim: bool) -> None:
    solid, line = rng.random() < 0.15, rng.randint(2, 7)
    cv2.circle(mask, (48, 48), radius, (255 * solid,), -1)
    if has_rim:
        cv2.circle(mask, (48, 48), radius, (255,), line, cv2.LINE_AA)

    def arc(x: float, y: float, wide: float, high: float, start: int, end: int, fill: bool) -> None:
        centre = round(48 + x * radius), round(48 + y * radius)
        axes, ink = (round(wide * radius), round(high * radius)), (255 * (not solid),)
        cv2.ellipse(mask, centre, axes, 0, start, end, ink, -1 if fill else line, cv2.LINE_AA)

    eye, has_brows, has_cheeks = rng.uniform(0.08, 0.22), rng.random() < 0.6, rng.random() < 0.4
    for side in (-1, 1):
        arc(side * 0.38, -0.22, eye, rng.uniform(0.07, 0.2), 0, 360, rng.random() < 0.8)
        if has_brows:
            arc(side * 0.38, -0.36, 0.26, 0.18, 190, 350, False)
        if has_cheeks:
            arc(side * 0.6, 0.2, 0.12, 0.14, 0, 360, rng.random() < 0.5)
    if rng.random() < 0.7:
        arc(0, 0.08, 0.12, rng.uniform(0.08, 0.25), 0, 200, False)
    mouth = rng.uniform(0.15, 0.45), rng.uniform(0.25, 0.62), rng.uniform(0.12, 0.42)
    arc(0, *mouth, 0, 180, rng.random() < 0.4)
