"""The colours of tiles, measured in the picture."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from analyzer.photo.networks import Seen, Sources, View, cut_out
from analyzer.photo.spots import CROP, JOKER, Floats, Pixels

_ORANGE, _RED = 2, 3
_NUMERAL = np.s_[CROP * 5 // 16 : CROP * 11 // 16, CROP * 5 // 16 : CROP * 11 // 16]
# Hues are in degrees, from red at 0 to yellow at 60.
_WARM = (-40, 70)
_YELLOWEST_RED, _REDDEST_ORANGE = 7, 16  # between them an ink may be either
_APART, _LEAST_SPREAD = 9, 2  # the hues of two inks, and those of one
_UNSURE = 0.7


def has_colour(picture: Pixels) -> bool:
    """False for grey, and for a tint such as sepia, where brightness alone sets the colour."""
    # A JPEG smears colour over edges, which a blur evens out.
    pixels = cv2.blur(picture, (7, 7))[::3, ::3].reshape(-1, 3).astype(np.int16)
    levels = pixels.sum(axis=1) // 12
    counts = np.maximum(np.bincount(levels), 1)
    strays = 0
    for tint in (pixels[:, 0] - pixels[:, 1], pixels[:, 2] - pixels[:, 1]):
        usual = np.bincount(levels, tint) / counts
        strays += int((abs(tint - usual[levels]) > 6).sum())
    return strays > len(pixels) / 5000


def _against_the_tile(sources: Sources, tile: Seen) -> Floats:
    """The tile's crop, with 1 for the colour of its bare face."""
    square = cut_out(sources, tile.spot, View()).astype(np.float32) + 1
    return np.asarray(square / np.percentile(square[_NUMERAL], 90, axis=(0, 1)), np.float32)


def hue_of(sources: Sources, tile: Seen) -> float:
    pixels = _against_the_tile(sources, tile)[_NUMERAL].reshape(-1, 3)
    redness = pixels[:, 0] - pixels[:, 2]
    red, green, blue = pixels[redness >= np.percentile(redness, 95) * 0.7].mean(axis=0).tolist()
    return math.degrees(math.atan2(math.sqrt(3) * (green - blue), 2 * red - green - blue))


def told_apart(sources: Sources, tiles: Sequence[Seen]) -> list[Seen]:
    """Red and orange differ by edition and by lamp, so the tiles of one photo are compared."""
    hues = {
        at: hue
        for at, tile in enumerate(tiles)
        if tile.faces.argmax() != JOKER and tile.colours[[_ORANGE, _RED]].sum() > 0.5
        if _WARM[0] < (hue := hue_of(sources, tile)) < _WARM[1]
    }
    named = [tiles[at].colours[_ORANGE] / tiles[at].colours[[_ORANGE, _RED]].sum() for at in hues]
    told = list(tiles)
    for at, orange in zip(hues, chances_of_orange(list(hues.values()), named), strict=True):
        colours = tiles[at].colours.copy()
        colours[[_ORANGE, _RED]] = colours[[_ORANGE, _RED]].sum() * np.array([orange, 1 - orange])
        told[at] = tiles[at]._replace(colours=colours)
    return told


def chances_of_orange(hues: Sequence[float], named: Sequence[float]) -> list[float]:
    """Of two warm inks the yellower is orange. With only one, `named` is all there is to go by."""
    if inks := _two_inks(hues):
        red, orange, spread = inks
        odds = (np.array(hues) - (red + orange) / 2) * (orange - red) / spread**2
        return list(map(float, 1 / (1 + np.exp(-(odds / 2).clip(-6, 6)))))
    return [
        min(
            max(chance, 1 - _UNSURE if hue > _YELLOWEST_RED else 0),
            _UNSURE if hue < _REDDEST_ORANGE else 1,
        )
        for hue, chance in zip(hues, named, strict=True)
    ]


def _two_inks(hues: Sequence[float]) -> tuple[float, float, float] | None:
    """Their hues and the spread within each, if the hues fall into a red and an orange lot."""
    ordered, partings = np.sort(hues), []
    for at in range(1, len(hues)):
        low, high = ordered[:at], ordered[at:]
        spread = math.sqrt((low.var() * len(low) + high.var() * len(high)) / len(hues))
        partings.append((max(spread, _LEAST_SPREAD), spread, float(low.mean()), float(high.mean())))
    if not partings:
        return None
    spread, _, red, orange = min(partings)
    are_apart = orange - red > max(_APART, 3.5 * spread)
    could_be = red < _REDDEST_ORANGE and orange > _YELLOWEST_RED
    return (red, orange, spread) if are_apart and could_be else None
