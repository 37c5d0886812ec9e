"""Seeing the tiles in a picture: a first look, a closer one, and more where one may be lost."""

import math
from collections.abc import Sequence

from analyzer.photo.belief import (
    believable,
    clarity,
    distinct,
    is_a_pattern,
    joined,
    scored,
    usual_width,
    worth_a_look,
)
from analyzer.photo.inks import told_apart
from analyzer.photo.networks import TILES, Scored, Seen, Sources, View, candidates, name
from analyzer.photo.rows import places_after
from analyzer.photo.slants import SLANTS, Slant, carried
from analyzer.photo.spots import Pixels

_PLAIN = (View(),)
_ALL_ROUND = (View(), View(0.87), View(1.15), View(turn=math.pi, weight=0.5))
_DOUBTFUL = 0.9  # clarity
_UNFOUND = 0.3  # the score of a place that only its row suggests: such a tile is always unsure
_MOST_TRIED = 12  # doubtful tiles on which each slant is tried


def see_tiles(picture: Pixels) -> list[Seen]:
    sources, spots = candidates(TILES, picture)
    tiles = _tiles_among(sources, spots)
    if slant := _slant_of(sources, tiles):
        tiles = _seen_from_above(picture, slant, tiles)
    if is_a_pattern(tiles):
        return []
    return told_apart(sources, joined(tiles, _at_the_ends(picture, sources, tiles)))


def _seen_from_above(picture: Pixels, slant: Slant, tiles: list[Seen]) -> list[Seen]:
    """The better of these tiles and those in the flattened picture."""
    flat, back = slant.flattened(picture)
    again = _tiles_among(*candidates(TILES, flat, width=usual_width(tiles)))
    again = [tile._replace(spot=carried(tile.spot, back)) for tile in again]
    return max(tiles, again, key=lambda seen: sum(clarity(tile) ** 4 for tile in seen))


def _tiles_among(sources: Sources, spots: Sequence[Scored]) -> list[Seen]:
    hopeful = _looked_at(sources, worth_a_look(spots))
    likely = believable(name(TILES, sources, distinct(scored(hopeful)), _PLAIN), strictness=0.5)
    return believable(name(TILES, sources, scored(likely), _ALL_ROUND))


def _looked_at(sources: Sources, spots: Sequence[Scored]) -> list[Seen]:
    """A first look may only show where a tile lies, and which way it faces."""
    return [tile for tile in name(TILES, sources, distinct(spots), _PLAIN) if tile.is_tile > 0.1]


def _slant_of(sources: Sources, tiles: Sequence[Seen]) -> Slant | None:
    """The one whose undoing makes the doubtful tiles clearest, if any does."""
    doubtful = scored([tile for tile in tiles if clarity(tile) < _DOUBTFUL][:_MOST_TRIED])
    if len(doubtful) < 2:
        return None

    def clarity_without(slant: Slant | None) -> float:
        view = View(stretch=slant.undoing if slant else None)
        return sum(clarity(tile) ** 2 for tile in name(TILES, sources, doubtful, [view]))

    return max((None, *SLANTS), key=clarity_without)


def _at_the_ends(picture: Pixels, sources: Sources, tiles: Sequence[Seen]) -> list[Seen]:
    """A missed tile has no mark to warn of it, so the namer also looks where rows would go on."""
    spots, (rows, columns) = [tile.spot for tile in tiles], picture.shape[:2]
    places = [
        (_UNFOUND, place)
        for place in places_after(spots)
        if 0 < place.x < columns and 0 < place.y < rows
    ]
    return name(TILES, sources, scored(_looked_at(sources, places)), _ALL_ROUND)
