"""A drawn table with given melds on it, for the tests and the benchmark."""

import math
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from analyzer.model.notation.reading import parse_card
from analyzer.model.rules import Rules
from analyzer.photo.spots import NOTHING, Pixels
from training.backdrops import backdrop
from training.camera import photographed
from training.cards.decks import INDEX, Deck
from training.cards.scenes import draw_cards, laid_out, placed
from training.numerals import BUILT_IN
from training.scenes import Laid, project

_GAP = 1.0  # between melds, in lengths of an index


def drawn_table(
    rng: Random,
    deck: Deck,
    melds: Sequence[Sequence[str]],
    styles: Sequence[str],
    turn: float = 0,
    slant: float = 0,
) -> Pixels:
    """Each meld lies in its style. A card called "back" is face down."""
    groups = [
        laid_out(rng, deck, [_face(card) for card in meld], style)
        for meld, style in zip(melds, styles, strict=True)
    ]
    cards, x, y, foot = list[Laid](), 0.0, 0.0, 0.0
    for group in groups:
        corners = np.array(_corners(deck, group))
        (left, top), (wide, tall) = corners.min(axis=0), np.ptp(corners, axis=0)
        if x and x + wide > 11 * math.sqrt(len(groups)):
            x, y = 0, foot
        cards += placed(group, x - left, y - top, 0)
        x, foot = x + wide + _GAP, max(foot, y + tall + _GAP)
    cards = placed(cards, 0, 0, turn)
    view = np.array([[1, 0, 0], [0, math.cos(slant), 0], [0, -math.sin(slant) / 90, 1]], "f")
    seen = project(view, _corners(deck, cards))
    zoom = min(40, 2000 / (np.ptp(seen, axis=0).max() + 2))
    (left, top), (columns, rows) = (seen.min(axis=0) - 1) * zoom, (np.ptp(seen, axis=0) + 2) * zoom
    frame = np.array([[zoom, 0, -left], [0, zoom, -top], [0, 0, 1]], np.float32)
    table = cv2.resize(backdrop(rng, 500, 500, [[BUILT_IN]]), (int(columns), int(rows)))
    draw_cards(rng, picture := np.asarray(table, np.float32), deck, frame @ view, cards)
    return photographed(rng, picture, harshness=0.5)


def _face(name: str) -> tuple[int, int]:
    if name == "back":
        return NOTHING, 0
    card = parse_card(name, Rules.preset("machiavelli"))
    return card.rank, max(card.suit, 0)


def _corners(deck: Deck, cards: Sequence[Laid]) -> list[tuple[float, float]]:
    size = deck.size[0] / INDEX, deck.size[1] / INDEX
    boxes = (cv2.boxPoints(((card.x, card.y), size, math.degrees(card.angle))) for card in cards)
    return [(x, y) for box in boxes for x, y in box.tolist()]
