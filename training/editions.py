"""Made-up editions of the game: a typeface, inks, a tile's shape, and a joker."""

import colorsys
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from analyzer.photo.spots import JOKER, NOTHING, Floats

WIDTH = 72  # pixels of a drawn face
FONT_FOLDERS = ("/usr/share/fonts", "/usr/share/texmf/fonts", "/Library/Fonts", "C:/Windows/Fonts")
BUILT_IN = ""  # the font that comes with Pillow
_UNLIKE_TILES = (
    "italic",
    "oblique",
    "thin",
    "light",
    "hair",
    "emoji",
    "math",
    "d05",
    "z00",
    "symb",
    "chorus",
)
_LOGOS = ("Rummy", "Rummikub", "The Original", "OKEY", "Tiles & Co", "ROMMÉ", "~ * ~")
Colour = tuple[float, float, float]


def installed_fonts() -> list[list[str]]:
    """By family, so that one with fifty styles is drawn no more often than one with two."""
    families: dict[str, list[str]] = {"": [BUILT_IN]}
    for folder in FONT_FOLDERS:
        for path in sorted(Path(folder).rglob("*.[ot]tf")):
            if not any(word in path.name.lower() for word in _UNLIKE_TILES):
                is_bold = any(word in path.name.lower() for word in ("bold", "black", "demi"))
                family = path.stem.split("-")[0].lower().removesuffix("bold")
                families.setdefault(family, []).extend([str(path)] * (3 if is_bold else 1))
    return list(families.values())


@lru_cache(maxsize=8192)
def lettering(font: str, text: str, stroke: int = 0, spacing: int = 0) -> Floats:
    """How much ink each pixel has, cropped to the ink."""
    face = ImageFont.truetype(font, 64) if font else ImageFont.load_default(64)
    image = Image.new("L", (70 * len(text) + 30, 110))
    draw, x = ImageDraw.Draw(image), 12.0
    for letter in text:
        left, _, right, _ = face.getbbox(letter)
        draw.text((x - left, 8), letter, 255, face, stroke_width=stroke)
        x += (
            face.getmask(letter).getbbox()[2]
            - face.getmask(letter).getbbox()[0]
            + 4
            + 2 * stroke
            + spacing
            if letter.isdigit()
            else right - left
        )
    return np.asarray(np.asarray(image.crop(image.getbbox())) / 255, np.float32)


def _hsv(rng: Random, *ranges: tuple[float, float]) -> Colour:
    hue, saturation, value = (rng.uniform(*bounds) for bounds in ranges)
    return colorsys.hsv_to_rgb(hue % 360 / 360, saturation, value)


@dataclass(frozen=True)
class Edition:
    font: str
    stroke: int
    spacing: int
    inks: tuple[Colour, ...]
    blank: Floats  # a face with no numeral
    outline: Floats  # 1 inside the tile
    numeral_y: float  # these three are in tile widths
    numeral_height: float
    widest: float
    stretch: float
    marks_sixes: bool
    has_pip: bool

    @staticmethod
    def invent(rng: Random, fonts: Sequence[Sequence[str]]) -> "Edition":
        tall, font = rng.uniform(1.25, 1.55), rng.choice(rng.choice(fonts))
        height = rng.uniform(0.36, 0.56) if rng.random() < 0.5 else rng.uniform(0.5, 0.85)
        is_central = rng.random() < 0.12
        y = tall / 2 if is_central else min(height / 2 + rng.uniform(0.1, 0.3), tall / 2 - 0.08)
        fourth = (24, 54) if rng.random() < 0.93 else (105, 150)  # some sets have green
        inks = (
            _hsv(rng, (0, 360), (0, 0.2), (0.03, 0.26)),
            _hsv(rng, (186, 232), (0.6, 1), (0.42, 0.88)),
            _hsv(rng, fourth, (0.62, 1), (0.8, 1) if fourth[0] < 100 else (0.4, 0.7)),
            _hsv(rng, (-18, 7), (0.66, 0.98), (0.6, 0.95)),
        )
        blank, outline = _blank(rng, tall, y, height, font)
        return Edition(
            font=font,
            stroke=rng.choice((0, 0, 0, 1, 1, 2, 3)),
            spacing=rng.randint(-2, 5),
            inks=inks,
            blank=blank,
            outline=outline,
            numeral_y=y,
            numeral_height=height,
            widest=min(0.9, height * rng.uniform(1.0, 1.7)),
            stretch=rng.uniform(0.72, 1.15),
            marks_sixes=is_central or rng.random() < 0.25,
            has_pip=rng.random() < 0.25,
        )

    def face(self, rng: Random, face: int, colour: int) -> Floats:
        """`NOTHING` is a tile that lies face down."""
        tile, ink = self.blank.copy(), self.inks[colour]
        if face == NOTHING:
            return tile
        y, height = self.numeral_y, self.numeral_height
        if face == JOKER:
            size = min(0.85, 2 * y - 0.06, rng.uniform(0.55, 0.85))
            _stamp(tile, _joker(rng, self.font), y, size, size, ink)
            return tile
        mask = lettering(self.font, str(face), self.stroke, self.spacing)
        width = min(height * mask.shape[1] / mask.shape[0] * self.stretch, self.widest)
        _stamp(tile, mask, y, width, height, ink, rng.uniform(0.8, 1))
        if self.marks_sixes and face in (6, 9):
            bar = np.ones((2, 2), np.float32)
            _stamp(tile, bar, y + height / 2 + 0.07, width * rng.choice((0.2, 0.9)), 0.05, ink)
        if self.has_pip:
            pip = np.zeros((24, 24), np.float32)
            cv2.circle(pip, (12, 12), 10, (1,), -1 if self.stroke % 2 else 3)
            _stamp(tile, pip, y + height / 2 + 0.24, 0.2, 0.2, ink)
        return tile


def _stamp(
    tile: Floats, mask: Floats, y: float, width: float, height: float, ink: Colour, cover: float = 1
) -> None:
    columns, rows = (max(round(side * WIDTH), 1) for side in (width, height))
    top, left = max(round(y * WIDTH - rows / 2), 0), (WIDTH - columns) // 2
    area = tile[top : top + rows, left : left + columns]
    alpha = cv2.resize(mask, (columns, rows), interpolation=cv2.INTER_AREA)[: len(area), :, None]
    area += (np.array(ink, np.float32) - area) * alpha * cover


def _blank(rng: Random, tall: float, y: float, height: float, font: str) -> tuple[Floats, Floats]:
    rows = round(WIDTH * tall)
    body = _hsv(rng, (28, 58), (0, 0.3 if rng.random() < 0.85 else 0.5), (0.82, 1))
    down, across = np.mgrid[:rows, :WIDTH].astype(np.float32) + 0.5
    radius, light = rng.uniform(2, 11), rng.uniform(0, math.tau)
    dx, dy = (
        np.maximum(abs(across - WIDTH / 2) - (WIDTH / 2 - radius), 0),
        np.maximum(abs(down - rows / 2) - (rows / 2 - radius), 0),
    )
    inside = radius - np.hypot(dx, dy)
    toward = (across - WIDTH / 2) * math.cos(light) + (down - y * WIDTH) * math.sin(light)
    rim = np.clip(1 - inside / min(radius, rng.uniform(1.5, 7)), 0, 1)
    shade = 1 - rim * (rng.uniform(0, 0.2) + np.sign(toward) * rng.uniform(0, 0.12))
    if rng.random() < 0.6:  # a dish round the numeral
        dish = np.hypot(across - WIDTH / 2, down - y * WIDTH) < WIDTH * rng.uniform(0.36, 0.46)
        shade = shade + dish * (toward / WIDTH * rng.uniform(0, 0.3) - rng.uniform(0, 0.05))
    tile = (shade[..., None] * np.array(body)).astype(np.float32)
    if rng.random() < 0.6 and (foot := tall - rng.uniform(0.16, 0.3)) > y + height / 2 + 0.1:
        faint = rng.uniform(0.08, 0.35) if rng.random() < 0.8 else rng.uniform(0.5, 0.9)
        size = rng.uniform(0.5, 0.82), rng.uniform(0.1, 0.2)
        _stamp(
            tile,
            lettering(font, rng.choice(_LOGOS)),
            foot,
            *size,
            _hsv(rng, (0, 360), (0, 0.7), (0, 0.5)),
            faint,
        )
    return tile, np.clip(inside + 0.5, 0, 1).astype(np.float32)


def _joker(rng: Random, font: str) -> Floats:
    """A face, bare or with rays or a cap; or else a star or a word."""
    kind, line = rng.random(), rng.randint(2, 6)
    if kind < 0.07:
        return lettering(font, rng.choice(("J", "JOKER")), 1)
    mask = np.zeros((96, 96), np.uint8)

    def spikes(count: int, outer: float, inner: float, sweep: float = math.tau) -> None:
        turns = (np.arange(2 * count + 1) / (2 * count) - 0.5) * sweep
        radii = np.where(np.arange(2 * count + 1) % 2, outer, inner)
        points = np.stack([48 + radii * np.sin(turns), 48 - radii * np.cos(turns)], 1)
        cv2.fillPoly(mask, [points.astype(np.int32)], (255,), cv2.LINE_AA)

    if kind < 0.14:
        spikes(5, 47, 20)
        return np.asarray(mask / 255, np.float32)
    radius = 44 if kind < 0.62 else rng.randint(26, 34)
    if kind >= 0.62:
        spikes(*((rng.randint(8, 16), 47, radius) if kind < 0.82 else (3, 47, radius - 4, 3.2)))
    solid = rng.random() < 0.15
    cv2.circle(mask, (48, 48), radius, (255 * solid,), -1)
    cv2.circle(mask, (48, 48), radius, (255,), line, cv2.LINE_AA)

    def arc(x: float, y: float, wide: float, high: float, start: int, end: int, fill: bool) -> None:
        centre = round(48 + x * radius), round(48 + y * radius)
        axes, ink = (round(wide * radius), round(high * radius)), (255 * (not solid),)
        cv2.ellipse(mask, centre, axes, 0, start, end, ink, -1 if fill else line, cv2.LINE_AA)

    eye, has_brows, has_cheeks = rng.uniform(0.08, 0.22), rng.random() < 0.6, rng.random() < 0.4
    for side in (-1, 1):
        arc(side * 0.38, -0.22, eye, rng.uniform(0.07, 0.16), 0, 360, rng.random() < 0.8)
        if has_brows:
            arc(side * 0.38, -0.36, 0.26, 0.18, 190, 350, False)
        if has_cheeks:
            arc(side * 0.6, 0.2, 0.12, 0.14, 0, 360, rng.random() < 0.5)
    if rng.random() < 0.7:
        arc(0, 0.08, 0.12, rng.uniform(0.08, 0.25), 0, 200, False)
    arc(
        0,
        rng.uniform(0.25, 0.45),
        rng.uniform(0.25, 0.55),
        rng.uniform(0.12, 0.35),
        0,
        180,
        rng.random() < 0.4,
    )
    return np.asarray(mask / 255, np.float32)
