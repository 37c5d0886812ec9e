"""Made-up editions of the game: numerals, inks, a tile's shape, and a joker."""

import colorsys
import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from analyzer.photo.spots import JOKER, NOTHING, Floats
from training.camera import noise
from training.jokers import any_joker, any_pip
from training.numerals import Fonts, any_digits, lettering, numeral

WIDTH = 72  # pixels of a drawn face
_LOGOS = ("Rummy", "Rummikub", "The Original", "OKEY", "Tiles & Co", "ROMMÉ", "~ * ~")
Colour = tuple[float, float, float]


def _hsv(rng: Random, *ranges: tuple[float, float]) -> Colour:
    hue, saturation, value = (rng.uniform(*bounds) for bounds in ranges)
    return colorsys.hsv_to_rgb(hue % 360 / 360, saturation, value)


@dataclass(frozen=True)
class Edition:
    font: str  # of words
    digits: list[Floats]
    spacing: int
    inks: tuple[Colour, ...]
    blank: Floats  # a face with no numeral
    outline: Floats  # 1 inside the tile
    numeral_y: float  # these three are in tile widths
    numeral_height: float
    widest: float
    stretch: float
    relief: tuple[float, float]  # where the wall of a sunken numeral shows, in pixels
    wear: float
    marks_sixes: bool
    pip: Floats | None

    @staticmethod
    def invent(rng: Random, fonts: Fonts) -> "Edition":
        tall, font = rng.uniform(1.18, 1.6), rng.choice(rng.choice(fonts))
        height = rng.uniform(0.34, 0.56) if rng.random() < 0.35 else rng.uniform(0.5, 0.92)
        is_central = rng.random() < 0.12
        y = tall / 2 if is_central else min(height / 2 + rng.uniform(0.07, 0.3), tall / 2 - 0.08)
        fourth = (22, 56) if rng.random() < 0.9 else (105, 160)  # some sets have green
        inks = (
            _hsv(rng, (0, 360), (0, 0.2), (0.03, 0.28)),
            _hsv(rng, (186, 235), (0.55, 1), (0.38, 0.9)),
            _hsv(rng, fourth, (0.58, 1), (0.72, 1) if fourth[0] < 100 else (0.35, 0.7)),
            _hsv(rng, (-18, 7), (0.62, 0.98), (0.55, 0.95)),
        )
        blank, outline = _blank(rng, tall, y, height, font)
        return Edition(
            font=font,
            digits=any_digits(rng, fonts),
            spacing=rng.randint(1, 11),
            inks=inks,
            blank=blank,
            outline=outline,
            numeral_y=y,
            numeral_height=height,
            widest=min(rng.uniform(0.76, 0.92), height * rng.uniform(0.95, 1.7)),
            stretch=rng.uniform(0.68, 1.2),
            relief=(rng.gauss(0, 1), rng.gauss(0, 1)) if rng.random() < 0.5 else (0, 0),
            wear=rng.random() ** 3 * 0.45,
            marks_sixes=is_central or rng.random() < 0.25,
            pip=any_pip(rng) if rng.random() < 0.3 else None,
        )

    def face(self, rng: Random, face: int, colour: int) -> Floats:
        """`NOTHING` is a tile that lies face down."""
        if face == NOTHING:
            return self.blank
        return self.inked(rng, self.blank, self.print(rng, face), colour)

    def print(self, rng: Random, face: int) -> Floats:
        """Where a face has ink."""
        ink, y, height = np.zeros_like(self.outline), self.numeral_y, self.numeral_height
        if face == JOKER:
            size = min(2 * y - 0.06, rng.uniform(0.55, 0.88))
            high = min(2 * y - 0.06, size * rng.uniform(0.95, 1.3))
            _stamp(ink, any_joker(rng, self.font), y, size, high)
            return ink
        mask = numeral(self.digits, face, self.spacing)
        width = min(height * mask.shape[1] / mask.shape[0] * self.stretch, self.widest)
        _stamp(ink, mask, y, width, height)
        if self.marks_sixes and face in (6, 9):
            bar = np.ones((2, 2), np.float32)
            _stamp(ink, bar, y + height / 2 + 0.07, width * rng.choice((0.2, 0.9)), 0.055)
        if self.pip is not None:
            size = 0.14 + self.spacing / 80
            _stamp(ink, self.pip, y + height / 2 + 0.12 + size / 2, size, size)
        return ink

    def inked(self, rng: Random, tile: Floats, ink: Floats, colour: int) -> Floats:
        """The paint lies in a groove, and wears off."""
        worn = np.clip(noise(rng, len(ink), ink.shape[1], (20, 14)), 0, 2) * self.wear
        cover = ink * (rng.uniform(0.8, 1) - worn)
        tile = tile + (np.array(self.inks[colour], np.float32) - tile) * cover[..., None]
        shift = np.array([[1, 0, self.relief[0]], [0, 1, self.relief[1]]], np.float32)
        wall = cv2.warpAffine(ink, shift, (ink.shape[1], len(ink))) - ink
        return np.asarray(tile - wall[..., None] * rng.uniform(0.05, 0.25), np.float32)


def _stamp(ink: Floats, mask: Floats, y: float, width: float, height: float) -> None:
    columns, rows = (max(round(side * WIDTH), 1) for side in (width, height))
    top, left = max(round(y * WIDTH - rows / 2), 0), (WIDTH - columns) // 2
    area = ink[top : top + rows, left : left + columns]
    fitted = cv2.resize(mask, (columns, rows), interpolation=cv2.INTER_AREA)
    np.maximum(area, fitted[: len(area)], out=area)


def _blank(rng: Random, tall: float, y: float, height: float, font: str) -> tuple[Floats, Floats]:
    rows, is_wood = round(WIDTH * tall), rng.random() < 0.15
    body = _hsv(rng, (28, 58), (0, 0.33), (0.8, 1))
    down, across = np.mgrid[:rows, :WIDTH].astype(np.float32) + 0.5
    radius, light = rng.uniform(2, 11), rng.uniform(0, math.tau)
    dx = np.maximum(abs(across - WIDTH / 2) - (WIDTH / 2 - radius), 0)
    dy = np.maximum(abs(down - rows / 2) - (rows / 2 - radius), 0)
    inside = radius - np.hypot(dx, dy)
    toward = (across - WIDTH / 2) * math.cos(light) + (down - y * WIDTH) * math.sin(light)
    rim = np.clip(1 - inside / min(radius, rng.uniform(1.5, 7)), 0, 1)
    shade = 1 - rim * (rng.uniform(-0.05, 0.2) + np.sign(toward) * rng.uniform(0, 0.12))
    if rng.random() < 0.45:  # a dish round the numeral, or for a thumb below it
        middle, size = (y, rng.uniform(0.36, 0.46)) if rng.random() < 0.7 else (tall - 0.3, 0.2)
        dish = np.hypot(across - WIDTH / 2, down - middle * WIDTH) < WIDTH * size
        shade = shade + dish * (toward / WIDTH * rng.uniform(0, 0.3) - rng.uniform(0, 0.07))
    if is_wood:
        body = _hsv(rng, (26, 46), (0.25, 0.55), (0.7, 0.95))
        shade = shade + noise(rng, rows, WIDTH, rng.choice(((3, 30), (40, 3)))) * 0.04
    tile = (shade[..., None] * np.array(body)).astype(np.float32)
    if rng.random() < 0.5 and (foot := tall - rng.uniform(0.14, 0.3)) > y + height / 2 + 0.1:
        faint = rng.uniform(0.08, 0.35) if rng.random() < 0.7 else rng.uniform(0.5, 0.9)
        logo, box = np.zeros_like(inside), (rng.uniform(0.5, 0.82), rng.uniform(0.1, 0.2))
        _stamp(logo, lettering(font, rng.choice(_LOGOS)), foot, *box)
        tile += (_hsv(rng, (0, 360), (0, 0.7), (0, 0.5)) - tile) * logo[..., None] * faint
    return tile, np.clip(inside + 0.5, 0, 1).astype(np.float32)
