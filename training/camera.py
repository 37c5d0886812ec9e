"""What a phone's camera does to a table: its slant, the light, blur, noise and JPEG."""

import math
from random import Random

import cv2
import numpy as np

from analyzer.photo.spots import Floats, Pixels


def noise(rng: Random, rows: int, columns: int, cells: tuple[int, ...]) -> Floats:
    """Smooth noise with this many cells down and across, and in depth if a third is given."""
    grid = np.random.default_rng(rng.getrandbits(32)).standard_normal(cells, np.float32)
    return np.asarray(cv2.resize(grid, (columns, rows), interpolation=cv2.INTER_CUBIC), np.float32)


def any_view(rng: Random, side: int, width: float) -> Floats:
    """From the table, whose unit is a tile's width, to the picture."""

    def turn(angle: float) -> Floats:
        cos, sin = math.cos(angle), math.sin(angle)
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32)

    tilt, distance = min(abs(rng.gauss(0, 0.6)), rng.uniform(0.9, 1.1)), rng.uniform(13, 40)
    slant = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
    table = rng.gauss(0, 0.3) if rng.random() < 0.5 else rng.uniform(0, math.tau)
    frame = np.array([[width, 0, side / 2], [0, width, side / 2], [0, 0, 1]])
    roll = rng.gauss(0, 0.1) - table * (rng.random() < 0.5)
    return np.asarray(frame @ turn(roll) @ slant @ turn(table), np.float32)


def photographed(rng: Random, picture: Floats, harshness: float = 1) -> Pixels:
    picture = _blurred(rng, _lit(rng, picture, harshness), harshness)
    rows, columns = picture.shape[:2]
    picture += noise(rng, rows, columns, (rows // 2, columns // 2))[..., None] * (
        rng.random() ** 2 * 0.03
    )
    if rng.random() < 0.3 * harshness:  # the blotches of a sensor in dim light
        picture += noise(rng, rows, columns, (rows // 5, columns // 5, 3)) * rng.uniform(0, 0.025)
    if rng.random() < 0.3:  # phones sharpen
        picture += (picture - cv2.blur(picture, (5, 5))) * rng.uniform(0, 1.2)
    pixels = (np.clip(picture[..., ::-1], 0, 1) * 255).astype(np.uint8)
    _, saved = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(40, 95)])
    return np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR), np.uint8)[..., ::-1].copy()


def _lit(rng: Random, picture: Floats, harshness: float) -> Floats:
    """Uneven and tinted light, a shadow, glare and haze."""
    rows, columns = picture.shape[:2]
    light = np.exp(noise(rng, rows, columns, (3, 3)) * rng.uniform(0, 0.28) * harshness)
    if rng.random() < 0.35 * harshness:
        cells = rng.randint(2, 7), rng.randint(2, 7)
        edge = np.clip(noise(rng, rows, columns, cells) * rng.uniform(2, 20), 0, 1)
        light *= 1 - edge * rng.uniform(0.2, 0.6)
    warmth, gain = rng.uniform(-0.14, 0.4) * harshness, 1.1 - rng.random() ** 1.5 * 0.8 * harshness
    tint = np.array([1, 1 - warmth * rng.uniform(0.3, 0.6), 1 - warmth * 1.3], np.float32) * gain
    picture = picture * light[..., None] * tint
    if rng.random() < 0.3 * harshness:
        glare = np.clip(noise(rng, rows, columns, (rng.randint(4, 14),) * 2) - 0.6, 0, 1)
        picture += glare[..., None] * tint * rng.uniform(0.1, 0.4)
    if rng.random() < 0.3 * harshness:
        picture += (tint * 0.7 - picture) * rng.uniform(0, 0.3)
    return np.asarray(picture, np.float32)


def _blurred(rng: Random, picture: Floats, harshness: float) -> Floats:
    if rng.random() < 0.15 * harshness:  # the hand shook
        streak, x, y = np.zeros((7, 7), np.float32), rng.randint(0, 3), rng.randint(-3, 3)
        cv2.line(streak, (3 - x, 3 - y), (3 + x, 3 + y), (1,))
        return np.asarray(cv2.filter2D(picture, -1, streak / streak.sum()), np.float32)
    across, down = (0.4 + rng.random() ** 3 * 1.5 * harshness for _ in range(2))
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), across, sigmaY=down), np.float32)
