"""Labelled photos: a folder with a labels.jsonl, as docs/photos.md describes."""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from analyzer.model.cards import COLOUR_LETTERS
from analyzer.photo.spots import JOKER, Pixels, Spot
from training.scenes import Label, Scene

_STRETCH, _CYCLE = 7, 28  # of every 28 numbers in a series, 7 in a row are held out


def labelled(folder: Path) -> list[dict[str, Any]]:
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8-sig").splitlines()
    return [json.loads(line) for line in lines if line.strip()]


def is_held_out(name: str, margin: int = 0) -> bool:
    """Neighbouring photos often show one scene, so training also skips a margin of them."""
    number = int(("0", *re.findall("[0-9]+", name))[-1])
    return -margin <= (number - 8 + margin) % _CYCLE - margin < _STRETCH + margin


def training_scenes(folder: Path) -> Iterator[Scene]:
    for photo in labelled(folder):
        if not is_held_out(photo["photo"], margin=1):
            picture = np.asarray(Image.open(folder / photo["photo"]).convert("RGB"))
            labels = [_label(picture, tile["tile"], tile["outline"]) for tile in photo["tiles"]]
            if all(labels):  # an outline with no numeral in it is a mistake in the labels
                yield shrunk(picture, [label for label in labels if label], 90)


def shrunk(picture: Pixels, labels: list[Label], width: float) -> Scene:
    """No network sees more of a piece than this width, and larger crops would be jagged."""
    zoom = min(1.0, width / float(np.median([label.spot.width for label in labels] or [width])))
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    scaled = [label._replace(spot=label.spot.scaled(zoom)) for label in labels]
    return Scene(np.asarray(small, np.uint8), scaled)


def _label(picture: Pixels, name: str, outline: list[list[int]]) -> Label | None:
    """An outline does not say which way is up. The numeral does: it is in the upper half."""
    points = np.array(outline, np.int32)
    centre, sides, degrees = cv2.minAreaRect(points)
    inside = np.zeros(picture.shape[:2], np.uint8)
    cv2.fillPoly(inside, [points], (1,))
    inner = cv2.erode(inside, np.ones((max(round(min(sides) * 0.24), 1),) * 2, np.uint8))
    ys, xs = np.nonzero(inner)
    if len(xs) < 20:
        return None
    pixels = picture[ys, xs].astype(np.float32)
    ink = (1 - pixels / (np.percentile(pixels, 65, axis=0) + 1)).max(axis=1)
    is_ink = ink > max(0.2, np.percentile(ink, 98) * 0.6)
    if is_ink.mean() < 0.01:
        return None
    x, y = (float(np.percentile(values[is_ink], (8, 92)).mean()) for values in (xs, ys))
    turns = [(math.radians(degrees + 90 * quarter), sides[quarter % 2]) for quarter in range(4)]
    if max(sides) > 1.2 * min(sides):
        turns = [turn for turn in turns if turn[1] == min(sides)]
    angle, width = max(
        turns,
        key=lambda turn: (x - centre[0]) * math.sin(turn[0]) - (y - centre[1]) * math.cos(turn[0]),
    )
    face, colour = (JOKER, 0) if name == "j" else (int(name[1:]), COLOUR_LETTERS.index(name[0]))
    return Label(Spot(x, y, width, angle), face, colour)
