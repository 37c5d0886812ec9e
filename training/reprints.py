"""Photos whose numerals are wiped and printed again, as a made-up edition would have them.

Without these the networks learn that whatever looks real has one edition's small numerals.
"""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from analyzer.photo.spots import COLOURS, JOKER, RANKS, Floats, Pixels, Spot
from training.editions import WIDTH, Edition
from training.numerals import Fonts
from training.scenes import Label, Scene

_REACH = 0.4  # from a numeral's middle to what is wiped, in tile widths


def reprints(rng: Random, photo: Scene, fonts: Fonts, count: int) -> Iterator[Scene]:
    inks = {
        label: ink
        for label in photo.labels
        if label.face != JOKER and (ink := _ink_of(photo.picture, label.spot)) is not None
    }
    if not inks:
        return
    rows, columns = photo.picture.shape[:2]
    wiped = np.zeros((rows, columns), np.uint8)
    for label, ink in inks.items():
        wide = cv2.dilate(ink, np.ones((7, 7), np.uint8))
        wiped[cv2.warpAffine(wide, _frame(label.spot, _REACH), (columns, rows)) > 0] = 255
    blank = cv2.inpaint(photo.picture, wiped, 2, cv2.INPAINT_TELEA)
    for _ in range(count):
        edition, picture = Edition.invent(rng, fonts), blank.astype(np.float32)
        growth = rng.uniform(0.9, 1.8)
        height = min(0.45 * growth, 2 * edition.numeral_y - 0.04)
        edition = replace(edition, numeral_height=height, widest=rng.uniform(0.62, 0.8))
        labels = [label for label in photo.labels if label not in inks]
        for label, ink in inks.items():
            old = max(cv2.boundingRect(ink)[3] / WIDTH, 0.2)
            labels.append(_print(rng, picture, edition, label.spot, old, growth))
        yield Scene(np.clip(picture, 0, 255).astype(np.uint8), labels)


def _frame(spot: Spot, y: float, squash: float = 1) -> Floats:
    """From a drawn face whose numeral is `y` widths down, to the photo."""
    places = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0)]
    drawn = [((0.5 + right) * WIDTH, (y + down) * WIDTH) for right, down in places]
    seen = [spot.point(right, down * squash) for right, down in places]
    matrix = cv2.getAffineTransform(np.array(drawn, np.float32), np.array(seen, np.float32))
    return np.asarray(matrix, np.float32)


def _ink_of(picture: Pixels, spot: Spot) -> Pixels | None:
    """The dark blots near the spot. None if the numeral cannot be told from the tile's edge."""
    size, flags = (WIDTH, round(2 * _REACH * WIDTH)), cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    face = cv2.warpAffine(picture, _frame(spot, _REACH), size, flags=flags)
    white = np.percentile(face[12:-8, 12:-12], 80, axis=(0, 1)) + 1
    is_dark = ((1 - face / white).max(axis=2) > 0.25).astype(np.uint8)
    count, found, boxes, _ = cv2.connectedComponentsWithStats(is_dark)
    inner = [
        at
        for at, (left, top, wide, high, area) in enumerate(boxes[1:count].tolist(), 1)
        if min(left, top, size[0] - left - wide, size[1] - top - high) > 0 and area > 25
    ]
    ink = np.isin(np.asarray(found), inner).astype(np.uint8)
    return ink * 255 if inner and (is_dark - ink)[18:-18, 20:-20].sum() < 20 else None


def _print(
    rng: Random, picture: Floats, edition: Edition, spot: Spot, old: float, growth: float
) -> Label:
    """The new numeral begins where the old one did, which was `old` widths high."""
    face, colour = rng.randint(1, RANKS), rng.randrange(COLOURS)
    ink, white = edition.print(rng, face), np.ones_like(edition.blank)
    darkening = cv2.GaussianBlur(1 - edition.inked(rng, white, ink, colour), (0, 0), 0.8)
    spot = Spot(*spot.point(0, old * (growth - 1) / 2), spot.width, spot.angle)
    frame = _frame(spot, edition.numeral_y, old * growth / edition.numeral_height)
    corner = np.maximum(np.array(spot[:2]) - 1.2 * spot.width, 0).astype(int)
    side = round(2.4 * spot.width)
    area = picture[corner[1] : corner[1] + side, corner[0] : corner[0] + side]
    frame[:, 2] -= corner
    if area.size:
        area *= 1 - cv2.warpAffine(darkening, frame, (area.shape[1], len(area)))
    return Label(spot, face, colour)
