"""Scenes that the tests draw, in an edition of their own."""

import io
import math
from dataclasses import replace
from random import Random

import numpy as np
from PIL import Image

from analyzer import Rules
from analyzer.model.notation.reading import parse_cards
from training.backdrops import backdrop
from training.camera import photographed
from training.cards.decks import Deck
from training.cards.tables import drawn_table
from training.editions import Edition
from training.numerals import BUILT_IN
from training.scenes import Laid, draw_tiles

INKS = ((0.1, 0.1, 0.1), (0.05, 0.35, 0.75), (0.95, 0.6, 0.1), (0.8, 0.1, 0.15))


def drawn(table, turn=0.0, slant=0.0, width=56, seed=1, **features):
    """A picture of these rows, parted by |. The features are those of an `Edition`."""
    rng, rules = Random(seed), Rules.preset("rummikub")
    rows = [parse_cards(row, rules) for row in table.split("|") if row.strip()]
    tiles = [
        Laid(
            (at - len(row) / 2) * 1.03,
            (line - len(rows) / 2 + 0.5) * 2.1,
            0,
            c.rank,
            max(c.suit, 0),
        )
        for line, row in enumerate(rows)
        for at, c in enumerate(row)
    ]
    edition = replace(Edition.invent(rng, [[BUILT_IN]]), **{"inks": INKS} | features)
    cos, sin = math.cos(turn), math.sin(turn)
    view = (
        np.array([[width, 0, 500], [0, width, 375], [0, 0, 1]])
        @ np.array([[1, 0, 0], [0, math.cos(slant), 0], [0, -math.sin(slant) / 25, 1]])
        @ np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    )
    picture = backdrop(rng, 750, 1000, [[BUILT_IN]])
    draw_tiles(rng, picture, edition, view, tiles)
    return Image.fromarray(photographed(rng, picture, harshness=0.5))


def saved(picture, kind="JPEG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def drawn_cards(table, style="fan", turn=0.0, seed=1, **features):
    """A picture of these groups of playing cards. The features are those of a `Deck`."""
    rng, melds = Random(seed), [meld.split() for meld in table.split("|")]
    deck = replace(Deck.invent(rng, [[BUILT_IN]]), **features)
    return Image.fromarray(drawn_table(rng, deck, melds, [style] * len(melds), turn))
