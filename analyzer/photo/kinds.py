"""Whether a picture shows tiles or playing cards.

The reader of cards was taught to refuse tiles, while a card's corner can pass for a tile. So the
reader of cards has the last word.
"""

from analyzer.model.cards import Pieces
from analyzer.photo.corners import has_corners_at
from analyzer.photo.networks import forget_weights
from analyzer.photo.pieces import SURE, Piece, Rows, pieces_in
from analyzer.photo.spots import Pixels

_CORNERS = 4  # the most tiles that one card can pass for
_CONVINCING = 3  # sure pieces
_PROBED = 6


def shows_the_other_kind(picture: Pixels, rows: Rows, kind: Pieces) -> bool:
    """`rows` is what the reader of this kind made of it. The other is asked only in doubt."""
    own = [piece for row in rows for piece in row]
    sure = _sure(rows)
    if len(sure) >= max(_CONVINCING, len(own) / 2) and (
        kind == "cards" or not has_corners_at(picture, [piece.spot for piece in sure[:_PROBED]])
    ):
        return False
    forget_weights()  # both readers at once would take twice the memory
    if kind == "tiles":
        return len(_sure(pieces_in(picture, "cards"))) * _CORNERS >= max(len(sure), 1)
    tiles = len(_sure(pieces_in(picture, "tiles")))
    is_clearer = not sure and tiles >= max(_CONVINCING, len(own))
    return is_clearer or tiles > _CORNERS * sum(piece.chance**2 for piece in own)


def _sure(rows: Rows) -> list[Piece]:
    return [piece for row in rows for piece in row if piece.chance >= SURE]
