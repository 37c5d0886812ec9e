"""Made-up decks of playing cards, each with its own size, lettering, inks and pictures."""

from dataclasses import dataclass
from random import Random
from typing import Self

import cv2
import numpy as np

from analyzer.photo.spots import JOKER, NOTHING, Floats, Pixels
from training.cards.marks import any_joker_mark, any_ranks, any_suits
from training.numerals import Fonts, lettering

INDEX = 44  # pixels from the top of a corner's rank to the foot of its suit
Ink = tuple[float, ...]
# Where the pips of the upper half lie: across from the middle, and down to the middle at 1.
_ENDS, _WAIST, _FOUR_ROWS = [(-1, 0), (1, 0)], [(-1, 1), (1, 1)], [(-1, 0.67), (1, 0.67)]
_PIPS: dict[int, list[tuple[float, float]]] = {
    2: [(0, 0)],
    3: [(0, 0), (0, 1)],
    4: [*_ENDS],
    5: [*_ENDS, (0, 1)],
    6: [*_ENDS, *_WAIST],
    7: [*_ENDS, *_WAIST],
    8: [*_ENDS, *_WAIST, (0, 0.5)],
    9: [*_ENDS, *_FOUR_ROWS, (0, 1)],
    10: [*_ENDS, *_FOUR_ROWS, (0, 0.33)],
}
_PAINTS = ((200, 30, 35), (235, 190, 40), (30, 60, 150), (20, 20, 25), (20, 20, 25), (245,) * 3)


@dataclass(frozen=True)
class Deck:
    """Lengths are in pixels of a drawn card."""

    size: tuple[int, int]  # across and down
    corner: tuple[float, float]  # the middle of the upper left index
    rank_size: tuple[float, float]
    suit_size: tuple[float, float]
    pip: float  # the width of a large pip
    has_four_corners: bool
    paper: Ink
    inks: tuple[Ink, ...]
    ranks: dict[int, Floats]
    suits: list[Floats]
    joker: Floats
    joker_is_headed: bool  # by the word, across its top, with nothing in the corners
    art: Pixels
    back: Pixels

    @classmethod
    def invent(cls, rng: Random, fonts: Fonts) -> Self:
        wide = round(INDEX * rng.triangular(2.4, 4.9, 3.5))
        size = wide, round(wide * rng.uniform(1.38, 1.58))
        rank = INDEX * rng.uniform(0.48, 0.62)
        rank_wide = rank * rng.uniform(0.5, 0.9)
        suit = INDEX * rng.uniform(0.88, 0.97) - rank
        black = tuple(rng.uniform(0, 30) + shade for shade in [rng.uniform(0, 30)] * 3)
        red = rng.uniform(150, 245), (pale := rng.uniform(10, 65)), pale + rng.uniform(-10, 25)
        inks: tuple[Ink, ...] = black, red, red, black
        if rng.random() < 0.04:  # a colour for each suit
            inks = (20, 120, 50), rng.choice(((30, 70, 190), (235, 140, 20))), red, black
        font, is_headed = rng.choice(rng.choice(fonts)), rng.random() < 0.12
        margin = max(rank_wide * 0.62, suit * 0.45) + INDEX * rng.uniform(0.05, 0.2)
        return cls(
            size=size,
            corner=(margin, INDEX * rng.uniform(0.62, 0.85)),
            rank_size=(rank_wide, rank),
            suit_size=(suit * rng.uniform(0.72, 1.05), suit),
            pip=wide * rng.uniform(0.16, 0.23),
            has_four_corners=rng.random() < 0.35,
            paper=(250, 250 - (cream := rng.random() ** 3 * 14), 250 - cream * 2.5),
            inks=inks,
            ranks=any_ranks(rng, fonts),
            suits=any_suits(rng, fonts),
            joker=lettering(font, rng.choice(("Joker", "JOKER")))
            if is_headed
            else any_joker_mark(rng, font),
            joker_is_headed=is_headed,
            art=_any_art(rng),
            back=_any_back(rng, size),
        )

    def indexes(self, face: int) -> list[tuple[float, float, bool]]:
        """The middle of each index in the card's upper half, and whether it is on the right."""
        (x, y), wide = self.corner, self.size[0]
        if face == NOTHING:
            return []
        if face == JOKER and self.joker_is_headed:
            return [(wide / 2, y * 0.8, False)]
        return [(x, y, False), (wide - x, y, True)][: 1 + self.has_four_corners]

    def face(self, rng: Random, face: int, suit: int) -> Pixels:
        """The upper half is printed, and then again with the card turned round."""
        if face == NOTHING:
            return self.back
        (wide, tall), ink = self.size, self.inks[suit]
        card = np.full((tall, wide, 3), self.paper, np.uint8)
        if face == JOKER or face > 10:
            self._paint(rng, card, face, suit)
        pip, spread = (self.pip, self.pip * 1.15), self._spread()
        top = self.corner[1] - INDEX / 2 + self.pip * rng.uniform(0.7, 1.1)
        if face == 1:
            grown = rng.choice((1, 1, 1.3, 2.2))
            _stamp(card, self.suits[suit], ink, wide / 2, tall / 2, pip[0] * grown, pip[1] * grown)
        for is_upright in (False, True):
            card = np.asarray(cv2.flip(card, -1), np.uint8)
            for across, down in _PIPS.get(face, []) + [(0, 0.5)] * (face == 7 and is_upright):
                if down < 1 or is_upright:
                    place = wide / 2 + across * spread, top + down * (tall / 2 - top)
                    _stamp(card, self.suits[suit], ink, *place, *pip)
            for x, y, _ in self.indexes(face):
                self._print_index(card, face, suit, x, y)
        return card

    def _spread(self) -> float:
        """From the card's middle to a column of pips."""
        clear = self.size[0] / 2 - self.corner[0] - self.rank_size[0] * 0.6 - self.pip / 2
        return max(min(clear, self.size[0] * 0.24), self.pip * 0.55)

    def _print_index(self, card: Pixels, face: int, suit: int, x: float, y: float) -> None:
        (wide, tall), ink, top = self.rank_size, self.inks[suit], y - INDEX / 2
        if face == JOKER and self.joker_is_headed:
            _stamp(card, self.joker, ink, x, y, INDEX * 1.7, INDEX * 0.5)
        elif face == JOKER:
            shape = len(self.joker) / self.joker.shape[1]
            wide = min(wide * (0.8 if shape > 3 else 1.3), self.corner[0] * 1.7)
            _stamp(card, self.joker, ink, x, top + wide * shape / 2, wide, wide * shape)
        else:
            mask = self.ranks[face]
            natural = mask.shape[1] / len(mask) / 0.72
            wide *= 1.3 if face == 10 else min(natural, 1.15)
            _stamp(card, mask, ink, x, top + tall / 2, wide, tall)
            foot = top + INDEX - self.suit_size[1] / 2
            _stamp(card, self.suits[suit], ink, x, foot, *self.suit_size)

    def _paint(self, rng: Random, card: Pixels, face: int, suit: int) -> None:
        """A court's or a joker's picture, with its frame and its large pip."""
        wide, tall = self.size
        left = round(self.corner[0] + self.rank_size[0] * 0.62 + 2)
        top = round(self.corner[1] + INDEX * (0.3 if face == JOKER else rng.uniform(-0.5, 0)))
        area = card[top : tall - top, left : wide - left]
        x, y = rng.randrange(60), rng.randrange(60)
        art = cv2.resize(self.art[y : y + 190, x : x + 130], area.shape[1::-1])
        figure = np.zeros(area.shape[:2], np.uint8)
        rows, columns = area.shape[:2]
        axes = round(columns * rng.uniform(0.4, 0.7)), round(rows * rng.uniform(0.45, 0.6))
        cv2.ellipse(figure, (columns // 2, rows // 2), axes, 0, 0, 360, (1,), -1)
        area[:] = cv2.copyTo(art, figure, area.copy())
        if face == JOKER:
            return
        if rng.random() < 0.8:
            cv2.rectangle(card, (left, top), (wide - left, tall - top), rng.choice(_PAINTS[2:4]))
        x = round(left + self.pip * 0.6)
        place = rng.choice((x, x, wide - x)), round(top + self.pip * 0.7)
        cv2.circle(card, place, round(self.pip * 0.55), self.paper, -1)
        _stamp(card, self.suits[suit], self.inks[suit], *place, self.pip * 0.9, self.pip * 1.05)
        card[tall - tall // 2 :] = card[: tall // 2][::-1, ::-1]


def _stamp(
    card: Pixels, mask: Floats, ink: Ink, x: float, y: float, wide: float, tall: float
) -> None:
    size = max(round(wide), 1), max(round(tall), 1)
    left, top = max(round(x - wide / 2), 0), max(round(y - tall / 2), 0)
    area = card[top : top + size[1], left : left + size[0]]
    cover = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)[: len(area), : area.shape[1], None]
    area[:] = area + (np.array(ink, np.float32).clip(0) - area) * cover


def _any_art(rng: Random) -> Pixels:
    """Patches and fine lines in a court card's colours."""
    art = np.full((250, 190, 3), 245, np.uint8)
    for step in range(150):
        place, reach = (rng.randrange(190), rng.randrange(250)), 50 if step < 35 else 16
        axes, line = (rng.randint(2, reach), rng.randint(2, reach)), rng.choice((-1, -1, 1, 2))
        turn, sweep = rng.uniform(0, 360), rng.choice((120, 200, 360))
        cv2.ellipse(art, place, axes, turn, 0, sweep, rng.choice(_PAINTS), line)
        cv2.ellipse(art, place, axes, turn, 0, sweep, _PAINTS[3], 1, cv2.LINE_AA)
    return art


def _any_back(rng: Random, size: tuple[int, int]) -> Pixels:
    ink = rng.choice((*_PAINTS[:4], (20, 100, 60)))
    motif = np.full((side := rng.choice((8, 14, 24, 50)), side, 3), ink, np.uint8)
    for _ in range(rng.randint(0, side // 3)):
        place, radius = (rng.randrange(side), rng.randrange(side)), rng.randint(1, side // 2)
        cv2.circle(motif, place, radius, _PAINTS[-1], 1, cv2.LINE_AA)
    back = cv2.copyMakeBorder(motif, 0, size[1] - side, 0, size[0] - side, cv2.BORDER_REFLECT)
    cv2.rectangle(back, (0, 0), size, _PAINTS[-1], rng.choice((1, 12, 20)))
    return np.asarray(back, np.uint8)
