"""The shapes in a card's corner: ranks and suits, from the fonts or drawn."""

import math
from functools import cache
from random import Random

import cv2
import numpy as np

from analyzer.model.cards import SUIT_SYMBOLS
from analyzer.photo.spots import Floats, Pixels
from training.jokers import any_joker
from training.numerals import Fonts, Stroke, any_digits, arc, lettering, numeral, penned

# The ace and the courts, as English, German and French decks print them.
_LETTERS, _LETTER_SHARES = ("AJQK", "ABDK", "1VDR", "AVDR"), (0.7, 0.14, 0.1, 0.06)
_SIDE = 96  # of a suit's mask


def any_ranks(rng: Random, fonts: Fonts) -> dict[int, Floats]:
    digits, font = any_digits(rng, fonts), rng.choice(rng.choice(fonts))
    ranks = {rank: numeral(digits, rank, rng.randint(2, 7)) for rank in range(2, 11)}
    if rng.random() < 0.5:  # a 10 often has a bare stroke for its 1
        stroke = np.ones((len(digits[0]), rng.randint(5, 10)), np.float32)
        ranks[10] = np.hstack([stroke, np.zeros_like(stroke), digits[0]])
    weight = rng.choice((0, 0, 1, 1, 2))
    for rank, letter in zip((1, 11, 12, 13), rng.choices(_LETTERS, _LETTER_SHARES)[0], strict=True):
        is_penned = letter in "AJQK" and rng.random() < 0.3
        ranks[rank] = _penned_letter(rng, letter) if is_penned else lettering(font, letter, weight)
    return ranks


def _penned_letter(rng: Random, letter: str) -> Floats:
    """With the slab serifs and the boxy Q that cards have and few fonts do."""
    bend, low = rng.uniform(0.2, 0.42), rng.uniform(0.85, 1)
    ring = arc(0.5, bend, 0.45, bend, 180, 360) + arc(0.5, low - bend, 0.45, bend, 0, 180)
    tail = [(rng.uniform(0, 0.55), rng.uniform(0.55, 0.75)), (0.6, 0.76), (0.85, 1), (1.1, 1)]
    letters: dict[str, tuple[list[Stroke], Stroke]] = {
        "A": ([[(0.1, 1), (0.5, 0), (0.9, 1)], [(0.24, 0.7), (0.76, 0.7)]], [(0.1, 1), (0.9, 1)]),
        "J": ([[(0.75, 0), *arc(0.4, 0.78, 0.35, 0.22, 0, 195)]], [(0.75, 0)]),
        "Q": ([[*ring, ring[0]], tail], []),
        "K": (
            [[(0.15, 0), (0.15, 1)], [(0.85, 0), (0.15, 0.62)], [(0.42, 0.42), (0.85, 1)]],
            [(0.15, 0), (0.15, 1), (0.85, 0), (0.85, 1)],
        ),
    }
    strokes, serifs = letters[letter]
    if rng.random() < 0.75:
        strokes += [[(x - 0.18, y), (x + 0.18, y)] for x, y in serifs]
    return penned(strokes, 32, rng.randint(4, 8))


def any_suits(rng: Random, fonts: Fonts) -> list[Floats]:
    """Clubs, diamonds, hearts and spades."""
    if rng.random() < 0.35 and (suited := _with_suits(tuple(map(tuple, fonts)))):
        font = rng.choice(rng.choice(suited))
        return [lettering(font, symbol) for symbol in SUIT_SYMBOLS]
    return [_trimmed(shape(rng)) for shape in (_club, _diamond, _heart, _spade)]


@cache
def _with_suits(fonts: Fonts) -> Fonts:
    def has_suits(font: str) -> bool:
        masks = [lettering(font, symbol) for symbol in SUIT_SYMBOLS]
        return len({mask.tobytes() for mask in masks}) == 4 and masks[2].mean() > 0.5

    return [family for family in ([f for f in each if has_suits(f)] for each in fonts) if family]


def _trimmed(mask: Pixels) -> Floats:
    left, top, columns, rows = cv2.boundingRect(mask)
    return np.asarray(mask[top : top + rows, left : left + columns] / 255, np.float32)


def _mirrored(half: list[tuple[float, float]]) -> Pixels:
    """A filled shape from its right half, with x from the middle and y down, both up to 1."""
    points = np.array(half + [(-x, y) for x, y in reversed(half)]) * (46, 92) + (48, 2)
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    cv2.fillPoly(mask, [points.round().astype(np.int32)], (255,), cv2.LINE_AA)
    return mask


def _to_a_point(x: float, y: float, end: float, bulge: float) -> list[tuple[float, float]]:
    steps = np.linspace(0, 1, 12).tolist()
    return [(x * (1 - t + bulge * math.sin(t * math.pi)), y + (end - y) * t) for t in steps]


def _diamond(rng: Random) -> Pixels:
    side = _to_a_point(1, 0.5, 1, rng.uniform(-0.13, 0.02))
    return _mirrored([(x, 1 - y) for x, y in reversed(side)] + side)


def _lobe(rng: Random) -> list[tuple[float, float]]:
    high = rng.uniform(0.22, 0.32)
    top = arc(0.49, high, 0.51, high, rng.uniform(185, 215), 390)
    return top + _to_a_point(*top[-1], 1, rng.uniform(-0.1, 0.08))


def _heart(rng: Random) -> Pixels:
    return _mirrored(_lobe(rng))


def _stem(rng: Random) -> Pixels:
    neck, foot = rng.uniform(0.03, 0.1), rng.uniform(0.15, 0.45)
    return _mirrored([(neck, 0.4), (neck, 0.72), (neck + (foot - neck) * 0.35, 0.9), (foot, 1)])


def _spade(rng: Random) -> Pixels:
    body = rng.uniform(0.76, 0.88)
    return _mirrored([(x, (1 - y) * body) for x, y in _lobe(rng)]) | _stem(rng)


def _club(rng: Random) -> Pixels:
    mask, radius, low = _stem(rng), rng.randint(19, 24), rng.randint(52, 60)
    for place in ((48, radius + 1), (radius + 1, low), (95 - radius, low)):
        cv2.circle(mask, place, radius, (255,), -1, cv2.LINE_AA)
        cv2.line(mask, place, (48, 50), (255,), rng.randint(7, 16))
    return mask


def any_joker_mark(rng: Random, font: str) -> Floats:
    """What a joker has in its corner: the word from the top down, a star, or a jester's head."""
    if (kind := rng.random()) < 0.62:
        gap, wide = np.zeros((rng.randint(4, 12), 40), np.float32), 40
        word, weight = rng.choice(("JOKER",) * 5 + ("JOLLY",)), rng.randint(0, 2)
        letters = [cv2.resize(lettering(font, letter, weight), (wide, wide)) for letter in word]
        return np.asarray(np.vstack([part for one in letters for part in (one, gap)]), np.float32)
    if kind < 0.72:
        return any_joker(rng, font)
    turns = np.arange(10) * math.pi / 5
    radii = np.where(np.arange(10) % 2, rng.uniform(15, 22), 44)
    points = np.stack([48 + radii * np.sin(turns), 48 - radii * np.cos(turns)], 1)
    mask = np.zeros((_SIDE, _SIDE), np.uint8)
    cv2.fillPoly(mask, [points.astype(np.int32)], (255,), cv2.LINE_AA)
    if kind < 0.84:
        cv2.circle(mask, (48, 48), 44, (255,), rng.randint(3, 7), cv2.LINE_AA)
    star = np.asarray(mask / 255, np.float32)
    if kind > 0.94:
        return np.asarray(np.vstack([cv2.resize(lettering(font, "J", 1), (_SIDE, 120)), star]))
    return star
