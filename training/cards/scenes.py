"""Drawn photos of playing cards: fanned, overlapped, side by side and in heaps."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from analyzer.photo.spots import COLOURS, JOKER, NOTHING, RANKS, Floats, Pixels, Spot
from training.backdrops import backdrop
from training.camera import any_view, photographed
from training.cards.decks import INDEX, Deck
from training.numerals import Fonts
from training.scenes import Label, Laid, Scene, project, random_scene

STYLES = ("fan", "row", "column", "apart")
_SIDE = 416
# Points of an index, from its middle, that show whether its rank and its suit are covered.
_RANK = [(x, y) for x in (-0.13, 0, 0.13) for y in (-0.42, -0.25, -0.08)]
_SUIT = [(x, y) for x in (-0.11, 0, 0.11) for y in (0.17, 0.3, 0.43)]


def random_card_scene(rng: Random, fonts: Fonts) -> Scene:
    """The table's unit is the length of an index."""
    if rng.random() < 0.04:  # tiles are no cards
        return Scene(random_scene(rng, fonts).picture, [])
    deck, length = Deck.invent(rng, fonts), rng.uniform(27, 52)
    reach, cards = _SIDE / length * 0.42, list[Laid]()
    heading = rng.uniform(0, math.tau)
    for _ in range(rng.randint(2, 4)):
        count, place = rng.randint(3, 9), (rng.uniform(-reach, reach), rng.uniform(-reach, reach))
        style = rng.choices(("heap", *STYLES), (0.25, 0.35, 0.25, 0.1, 0.05))[0]
        names = [_any_card(rng) for _ in range(3 if style == "apart" else count)]
        cards += placed(laid_out(rng, deck, names, style), *place, heading + rng.gauss(0, 0.5))
    picture = backdrop(rng, _SIDE, _SIDE, fonts)
    labels = draw_cards(rng, picture, deck, any_view(rng, _SIDE, length), cards)
    return Scene(photographed(rng, picture, 0.85), labels)


def _any_card(rng: Random) -> tuple[int, int]:
    kind = rng.random()
    face = JOKER if kind < 0.07 else NOTHING if kind < 0.11 else rng.randint(1, RANKS)
    return face, rng.randrange(COLOURS)


def laid_out(rng: Random, deck: Deck, names: Sequence[tuple[int, int]], style: str) -> list[Laid]:
    """These faces and suits around the origin, each card on top of the one before."""
    wide, tall = (side / INDEX for side in deck.size)
    step = (deck.corner[0] + deck.rank_size[0] * 0.6) / INDEX * rng.triangular(1, 2.2, 1.1)
    radius, rise = tall * rng.uniform(0.8, 2.2), rng.choice((0, 0, rng.gauss(0, 0.3)))
    drop, gap, cards = rng.uniform(1.45, 2), rng.uniform(0.05, 0.7), []
    for at, name in enumerate(names):
        along, wobble = at - (len(names) - 1) / 2, rng.gauss(0, 0.015)
        if style == "fan":  # the upper left corners lie on a circle
            turn = (along + rng.gauss(0, 0.05)) * step / radius
            x, y = wide / 2 - deck.corner[0] / INDEX, tall / 2 - radius
            cos, sin = math.cos(turn), math.sin(turn)
            place = x * cos - y * sin - x, x * sin + y * cos - y, turn
        elif style == "row":
            place = along * step * 1.1, along * rise + rng.gauss(0, 0.06), wobble
        elif style == "column":
            place = along * rise + rng.gauss(0, 0.06), along * drop, wobble
        elif style == "apart":
            place = along * (wide + gap), rng.gauss(0, 0.1), wobble
        else:
            place = rng.gauss(0, 2.2), rng.gauss(0, 2.2), rng.uniform(0, math.tau)
        cards.append(Laid(*place, *name))
    return cards


def placed(cards: Sequence[Laid], x: float, y: float, turn: float) -> list[Laid]:
    origin = Spot(x, y, 1, turn)
    return [Laid(*origin.point(c.x, c.y), c.angle + turn, c.face, c.colour) for c in cards]


def draw_cards(
    rng: Random, picture: Floats, deck: Deck, view: Floats, cards: Sequence[Laid]
) -> list[Label]:
    """Gives the indexes that show. One on the right of its card has `COLOURS` added to its suit."""
    (wide, tall), table = deck.size, (picture.clip(0, 1) * 255).astype(np.uint8)
    on_top = np.full(picture.shape[:2], -1, np.int16)
    outline, shadow = _outline(deck.size, rng.randint(5, 11)), rng.uniform(0.08, 0.5)
    cast, matrices = (rng.gauss(0, 1), rng.gauss(0, 1)), []
    for at, card in enumerate(cards):
        cos, sin = math.cos(card.angle) / INDEX, math.sin(card.angle) / INDEX
        lay = np.array([[cos, -sin, card.x], [sin, cos, card.y], [0, 0, 1]])
        matrices.append(view @ lay @ np.array([[1, 0, -wide / 2], [0, 1, -tall / 2], [0, 0, 1]]))
        box = project(matrices[-1], [(0, 0), (wide, 0), (wide, tall), (0, tall)])
        left, top = np.maximum(box.min(0).astype(int) - 4, 0)
        right, bottom = np.maximum(box.max(0).astype(int) + 5, 0)
        if not (area := table[top:bottom, left:right]).size:
            continue
        local, size = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]), area.shape[1::-1]
        local = local @ matrices[-1]
        face = cv2.convertScaleAbs(deck.face(rng, *card[3:]), alpha=rng.uniform(0.93, 1))
        face = cv2.warpPerspective(face, local, size, borderMode=cv2.BORDER_REPLICATE)
        cover = cv2.warpPerspective(outline, local, size)
        shade = cv2.blur(np.roll(cover, np.round(cast).astype(int), (0, 1)), (4, 4)) * shadow
        lit = cv2.blendLinear(area, np.zeros_like(area), 1 - shade, shade)
        area[:] = cv2.blendLinear(lit, face, 1 - cover, cover)
        on_top[top:bottom, left:right][cover > 0.5] = at
    picture[:] = table / np.float32(255)
    return [
        label
        for at, (card, matrix) in enumerate(zip(cards, matrices, strict=True))
        for label in _showing(deck, card, matrix, on_top, at)
    ]


def _outline(size: tuple[int, int], radius: int) -> Floats:
    mask: Pixels = np.zeros(size[::-1], np.uint8)
    far = size[0] - radius - 1, size[1] - radius - 1
    cv2.rectangle(mask, (radius, radius), far, (255,), -1)
    cv2.rectangle(mask, (radius, radius), far, (255,), 2 * radius)
    return np.asarray(mask / 255, np.float32)


def _showing(
    deck: Deck, card: Laid, matrix: Floats, on_top: NDArray[np.int16], at: int
) -> Iterator[Label]:
    (wide, tall), (rows, columns) = deck.size, on_top.shape
    for x, y, is_right in deck.indexes(card.face):
        for index in (Spot(x, y, INDEX, 0), Spot(wide - x, tall - y, INDEX, math.pi)):
            places = [index.point(*place) for place in ((0, -0.5), (0, 0.5), *_RANK, *_SUIT)]
            top, foot, *points = project(matrix, places).tolist()
            shows = [
                0 <= px < columns and 0 <= py < rows and on_top[int(py), int(px)] == at
                for px, py in points
            ]
            if sum(shows[: len(_RANK)]) >= 6 and sum(shows[len(_RANK) :]) >= 3:
                angle = math.atan2(top[0] - foot[0], foot[1] - top[1])
                middle = (top[0] + foot[0]) / 2, (top[1] + foot[1]) / 2
                spot = Spot(*middle, math.dist(top, foot), angle)
                yield Label(spot, card.face, card.colour + COLOURS * is_right)
