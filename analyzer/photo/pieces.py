"""What a picture shows of tiles or of cards, in one form: rows of pieces, each with its chances."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from analyzer.model.cards import Pieces, card_of, joker_of
from analyzer.photo.belief import facing_with, is_joker, presence
from analyzer.photo.corners import see_corners
from analyzer.photo.doubts import Guess
from analyzer.photo.fans import fans_of
from analyzer.photo.networks import Seen
from analyzer.photo.pairing import SeenCard, cards_of, may_be_one
from analyzer.photo.rows import rows_of
from analyzer.photo.sight import see_tiles
from analyzer.photo.spots import COLOURS, RANKS, Floats, Pixels, Spot

# Outlines, in widths from a spot: a whole tile, and a card's corner with room for a label below.
_TILE = ((-0.5, -0.47), (0.5, -0.47), (0.5, 0.9), (-0.5, 0.9))
_CORNER = ((-0.3, -0.6), (0.3, -0.6), (0.3, 1.2), (-0.3, 1.2))
SURE, _IN_DOUBT, _LIKELY = 0.85, 0.7, 0.5


class Piece(NamedTuple):
    guess: Guess
    presence: float  # the chance that it is there at all
    spot: Spot
    shape: Sequence[tuple[float, float]]

    @property
    def chance(self) -> float:
        """That it is there, and has its likeliest name."""
        return max(self.guess.values()) * self.presence

    @property
    def outline(self) -> list[tuple[float, float]]:
        return [self.spot.point(*corner) for corner in self.shape]


Rows = list[list[Piece]]


def pieces_in(picture: Pixels, kind: Pieces) -> Rows:
    return tile_rows(see_tiles(picture)) if kind == "tiles" else card_rows(see_corners(picture))


def tile_rows(tiles: Sequence[Seen]) -> Rows:
    def piece(tile: Seen, row: list[Seen]) -> Piece:
        faces = facing_with(tile, row).faces
        chances = np.append(faces[0], np.outer(tile.colours, faces[1:]))
        # Any round thing has a look of a joker, and a false one wins games.
        is_stray = is_joker(tile) and len(row) == 1 and len(tiles) > 1
        there = presence(tile) ** (2 if is_joker(tile) else 1) * (_IN_DOUBT if is_stray else 1)
        return Piece(_guess("tiles", chances), there, tile.spot, _TILE)

    rows = [[tiles[at] for at in row] for row in rows_of([tile.spot for tile in tiles])]
    return [[piece(tile, row) for tile in row] for row in rows]


def card_rows(corners: Sequence[Seen]) -> Rows:
    cards, span = cards_of(corners)
    # Cloth can look a little like a corner, so a faint card counts only beside others.
    fans = [
        fan
        for fan in fans_of(cards, span)
        if max(card.presence * card.chances.max() for card, _ in fan) >= _LIKELY
    ]
    names = [(card, card.chances.argmax()) for fan in fans for card, _ in fan]

    def piece(card: SeenCard, spot: Spot) -> Piece:
        chances = card.chances
        twins = (other for other, name in names if name == chances.argmax())
        is_twice = any(other is not card and may_be_one(card, other, span) for other in twins)
        there = card.presence * (_IN_DOUBT if is_twice or card.is_bent else 1)
        return Piece(_guess("cards", chances), there, spot, _CORNER)

    return [[piece(*shown) for shown in fan] for fan in fans]


def _guess(kind: Pieces, chances: Floats) -> Guess:
    names = (card_of(kind, suit, rank + 1) for suit in range(COLOURS) for rank in range(RANKS))
    return dict(zip((joker_of(kind), *names), chances.tolist(), strict=True))
