"""What tiles lie on: wood, cloth or stone, with clutter and writing that is no tile."""

from random import Random

import cv2
import numpy as np

from analyzer.photo.spots import Floats
from training.camera import noise
from training.numerals import Fonts, lettering


def any_colour(rng: Random) -> tuple[float, ...]:
    grey, vivid = rng.random(), rng.random() ** 2
    return tuple(grey + (rng.random() - grey) * vivid for _ in range(3))


def any_wood(rng: Random) -> tuple[float, ...]:
    red = rng.uniform(0.3, 0.92)
    return red, red * rng.uniform(0.55, 0.85), red * rng.uniform(0.25, 0.6)


def backdrop(rng: Random, rows: int, columns: int, fonts: Fonts) -> Floats:
    colour = rng.choice((any_wood, any_colour, any_colour))(rng)
    grain = np.ones((rows, columns), np.float32)
    for _ in range(rng.randint(1, 3)):
        cells = rng.choice((3, 8, 30, 100, 200)), rng.choice((3, 8, 30, 100, 200))
        grain *= 1 + noise(rng, rows, columns, cells) * rng.uniform(0, 0.16)
    picture = grain[..., None] * np.array(colour, np.float32)
    if rng.random() < 0.15:
        pitch, colour, line = rng.randint(12, 70), any_colour(rng), rng.randint(1, 9)
        for at in range(0, max(rows, columns), pitch):
            picture[at : at + line] = picture[:, at : at + line] = colour
    elif rng.random() < 0.15:  # a printed cloth
        pattern = noise(rng, rows, columns, (rng.randint(8, 40),) * 2)
        picture[abs(pattern - rng.random()) < rng.uniform(0.1, 0.5)] = any_colour(rng)
    for _ in range(rng.choice((0, 0, 2, 6, 25))):
        _clutter(rng, picture)
    for _ in range(rng.choice((0, 0, 0, 2, 5))):
        _writing(rng, picture, fonts)
    return picture


def _clutter(rng: Random, picture: Floats) -> None:
    centre = rng.randrange(picture.shape[1]), rng.randrange(len(picture))
    axes, turn = (rng.randint(3, 50), rng.randint(3, 50)), rng.uniform(0, 180)
    colour, line = any_colour(rng), rng.choice((-1, -1, 2, 5))
    if rng.random() < 0.6:
        cv2.ellipse(picture, centre, axes, turn, 0, rng.choice((200, 360)), colour, line)
    else:
        corners = cv2.boxPoints((centre, (axes[0] * 3, axes[1]), turn)).astype(np.int32)
        cv2.drawContours(picture, [corners], 0, colour, line)


def _writing(rng: Random, picture: Floats, fonts: Fonts) -> None:
    letters = "abcdefghikmnoprstuwABEGHIKMORSW 2345"
    text, scale = "".join(rng.choices(letters, k=rng.randint(4, 9))) + "e", rng.uniform(0.15, 0.7)
    mask = lettering.__wrapped__(rng.choice(rng.choice(fonts)), text)
    mask = np.asarray(cv2.resize(mask, None, fx=scale, fy=scale), np.float32)
    area = picture[rng.randrange(len(picture)) :, rng.randrange(picture.shape[1]) :]
    area = area[: len(mask), : mask.shape[1]]
    ink = np.array(any_colour(rng), np.float32)
    area += (ink - area) * mask[: len(area), : area.shape[1], None]
