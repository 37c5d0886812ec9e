"""Labelled photos of cards. A label has a corner's box, and the namer finds how it lies in it."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from analyzer.model.cards import SUIT_LETTERS
from analyzer.photo.networks import CARDS, Seen, View, name
from analyzer.photo.spots import COLOURS, JOKER, Pixels, Spot
from training.photos import is_held_out, labelled, shrunk
from training.scenes import Label, Scene

_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_TURNS = 8

Corner = dict[str, Any]


def training_scenes(folder: Path) -> Iterator[Scene]:
    """A corner that cannot be placed is painted out, so that it is not learned as no card."""
    for photo in labelled(folder):
        if "corners" not in photo or is_held_out(photo["photo"], margin=1):
            continue
        picture = np.array(Image.open(folder / photo["photo"]).convert("RGB"))
        corners = photo["corners"]
        labels = [
            _joker(c, corners) if c["card"] == "joker" else _index(picture, c) for c in corners
        ]
        for corner, label in zip(corners, labels, strict=True):
            left, top, right, bottom = (max(side, 0) for side in corner["box"])
            if label is None and (area := picture[top:bottom, left:right]).size:
                area[:] = np.percentile(area, 75, axis=(0, 1))
        yield shrunk(picture, [label for label in labels if label], 60)


def _middle(corner: Corner) -> tuple[float, float]:
    left, top, right, bottom = corner["box"]
    return (left + right) / 2, (top + bottom) / 2


def _longer_side(corner: Corner) -> float:
    left, top, right, bottom = corner["box"]
    return float(max(right - left, bottom - top))


def _index(picture: Pixels, corner: Corner) -> Label | None:
    face, suit = _RANKS.index(corner["card"][:-1]) + 1, SUIT_LETTERS.index(corner["card"][-1])
    side, middle = _longer_side(corner), _middle(corner)
    sources = [(1.0, picture), (0.5, np.asarray(cv2.pyrDown(picture), np.uint8))]

    def fit(seen: Seen) -> float:
        is_there = math.dist(seen.spot[:2], middle) < 0.25 * side < seen.spot.width * 0.55
        return float(is_there * seen.is_tile * seen.faces[face] * seen.colours[suit::COLOURS].sum())

    spots = [Spot(*middle, side * 0.85, turn * math.tau / _TURNS) for turn in range(_TURNS)]
    for kept in (4, 2, 1):
        seen = sorted(name(CARDS, sources, [(1, spot) for spot in spots], [View()]), key=fit)
        spots = [one.spot for one in seen[-kept:]]
    is_settled = abs(math.remainder(seen[-1].spot.angle - seen[-2].spot.angle, math.tau)) < 0.3
    return Label(spots[0], face, suit) if fit(seen[-1]) > (0.01 if is_settled else 0.4) else None


def _joker(corner: Corner, corners: list[Corner]) -> Label | None:
    """These have the word across each end, so each faces away from the other."""
    others = [other for other in corners if other["card"] == "joker" and other is not corner]
    if len(others) != 1:
        return None
    (x, y), (far_x, far_y) = _middle(corner), _middle(others[0])
    length = math.dist((x, y), (far_x, far_y)) / 3.3
    return Label(Spot(x, y, length, math.atan2(x - far_x, far_y - y)), JOKER, 0)
