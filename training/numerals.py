"""The shapes of numerals: from the installed fonts, or drawn with a pen."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from analyzer.photo.spots import Floats

FONT_FOLDERS = ("/usr/share/fonts", "/usr/share/texmf/fonts", "/Library/Fonts", "C:/Windows/Fonts")
BUILT_IN = ""  # the font that comes with Pillow
_UNLIKE_TILES = ("ital", "obli", "thin", "light", "hair", "emoji", "math", "d05", "z00", "symb")
_ALSO_UNLIKE = ("chorus", "keyboard", "_k", "_i", "arrow", "icon", "wasy", "msam", "msbm", "cmex")
_HEIGHT = 48  # of a digit's mask

Fonts = Sequence[Sequence[str]]
Stroke = list[tuple[float, float]]


@cache
def installed_fonts(*more_folders: Path) -> Fonts:
    """By family, so that one with fifty styles is drawn no more often than one with two."""
    families: dict[str, list[str]] = {"": [BUILT_IN]}
    for folder in (*map(Path, FONT_FOLDERS), *more_folders):
        for path in sorted(folder.rglob("*.[ot]tf")):
            name = path.stem.lower()
            if not any(word in name for word in _UNLIKE_TILES + _ALSO_UNLIKE) and _suits(path):
                is_bold = any(word in name for word in ("bold", "black", "demi", "heavy"))
                families.setdefault(name[:5], []).extend([str(path)] * (3 if is_bold else 1))
    return list(families.values())


def _suits(path: Path) -> bool:
    """It has ten different digits of one height, neither faint nor white on black."""
    try:
        masks = [lettering.__wrapped__(str(path), digit) for digit in "0123456789"]
    except OSError:
        return False
    heights = [len(mask) for mask in masks]
    is_plain = masks[8].mean() > 0.25 and masks[7][-5:, -5:].mean() < 0.3
    are_distinct = len({mask.tobytes() for mask in masks}) == 10
    return is_plain and are_distinct and max(heights) < 1.15 * min(heights)


@lru_cache(maxsize=8192)
def lettering(font: str, text: str, stroke: int = 0) -> Floats:
    """How much ink each pixel has, cropped to the ink."""
    face = ImageFont.truetype(font, 64) if font else ImageFont.load_default(64)
    image = Image.new("L", (70 * len(text) + 40, 130))
    ImageDraw.Draw(image).text((16, 95), text, 255, face, "ls", stroke_width=stroke)
    return np.asarray(np.asarray(image.crop(image.getbbox())) / 255, np.float32)


def any_digits(rng: Random, fonts: Fonts) -> list[Floats]:
    """0 to 9. Tiles often have a 1, a 4 or a 7 of a kind that few fonts have."""
    weight = rng.choice((0, 0, 0, 1, 1, 2, 3))
    font = rng.choice(rng.choice(fonts))
    digits = [_at_height(lettering(font, str(digit), weight)) for digit in range(10)]
    pen = round(float(np.median((digits[0][20:28] > 0.5).sum(axis=1))) / 2)
    by_pen = rng.choice((range(10), (1,), (1, 4, 7), (), (), (), ()))
    strokes, wide = _strokes(rng), max(digits[0].shape[1] - pen, 16)
    for digit in by_pen:
        digits[digit] = penned(strokes[digit], wide, min(max(pen, 4), 11))
    return digits


def numeral(digits: Sequence[Floats], number: int, spacing: int) -> Floats:
    if number < 10:
        return digits[number]
    return np.hstack([digits[1], np.zeros((_HEIGHT, spacing), np.float32), digits[number - 10]])


def _at_height(mask: Floats) -> Floats:
    size = max(round(mask.shape[1] * _HEIGHT / len(mask)), 1), _HEIGHT
    return np.asarray(cv2.resize(mask, size), np.float32)


def arc(x: float, y: float, wide: float, high: float, start: float, end: float) -> Stroke:
    turns = np.radians(np.linspace(start, end, 18))
    return list(zip(x + wide * np.cos(turns), y + high * np.sin(turns), strict=True))


def _strokes(rng: Random) -> list[list[Stroke]]:
    """The pen's paths for each digit, in a unit square."""
    waist, bowl, flag = rng.uniform(0.42, 0.5), rng.uniform(0.28, 0.35), rng.uniform(0, 0.42)
    top, foot = (0.5, waist / 2, 0.44, waist / 2), (0.5, (1 + waist) / 2, 0.5, (1 - waist) / 2)
    one = [[(0.55 - rng.choice((0, 0.3, 0.4, 0.55)), flag), (0.55, 0), (0.55, 1)]]
    flat_top = [(0.08, 0), (0.92, 0), (0.45, waist)]
    stem = rng.choice(([(0.7, 0), (0.07, 0.85 - bowl)], arc(0.6, 0.6, 0.6, 0.6, 170, 298)))
    six = [stem, arc(0.5, 1 - bowl, 0.5, bowl, 0, 360)]
    apex, post = rng.choice(((0.75, 0), (0.75, 0), (0.45, 0), (0.45, 0.4), (0.1, 0.1)))
    seven = [(0, rng.choice((0, 0, 0.16))), (0, 0), (1, 0), (rng.uniform(0.2, 0.5), 1)]
    return [
        [arc(0.5, 0.3, 0.5, 0.3, 180, 360) + arc(0.5, 0.7, 0.5, 0.3, 0, 180) + [(0, 0.3)]],
        one + [[(0.2, 1), (0.9, 1)]] * (rng.random() < 0.2),
        [[*arc(0.5, 0.27, 0.47, 0.27, 190, 395), (0, 1), (1, 1)]],
        [flat_top if rng.random() < 0.35 else arc(*top, 200, 450), arc(*foot, 265, 525)],
        [[(apex, 0), (0, 0.72), (1.05, 0.72)], [(0.75, post), (0.75, 1)]],
        [[(0.9, 0), (0.16, 0), *arc(0.48, 1 - bowl, 0.52, bowl, 220, 515)]],
        six,
        [seven] + [[(0.3, 0.5), (1, 0.5)]] * (rng.random() < 0.35),
        [arc(*top, 0, 360), arc(*foot, 0, 360)],
        [[(1 - x, 1 - y) for x, y in stroke] for stroke in six],
    ]


def penned(strokes: list[Stroke], wide: int, pen: int) -> Floats:
    """Drawn at twice the size, for smooth edges."""
    mask, size = np.zeros((_HEIGHT * 3, wide * 3 + 60), np.uint8), (wide * 2, (_HEIGHT - pen) * 2)
    paths = [(np.array(stroke) * size + 20).astype(np.int32) for stroke in strokes]
    cv2.polylines(mask, paths, False, (255,), pen * 2, cv2.LINE_AA)
    left, top, columns, rows = cv2.boundingRect(mask)
    return _at_height(np.asarray(mask[top : top + rows, left : left + columns] / 255, np.float32))
