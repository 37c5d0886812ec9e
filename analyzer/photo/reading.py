"""Reading a photo, from its file to its rows of tiles or cards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from analyzer.language import say
from analyzer.model.cards import Card, Meld, Pieces, Table, cards_in
from analyzer.model.errors import InputError
from analyzer.model.grouping import group_taps
from analyzer.model.melds import is_meld
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.photo.doubts import CLEAR, settle

if TYPE_CHECKING:
    from analyzer.photo.pieces import Piece
    from analyzer.photo.spots import Pixels

NO_COLOUR = say("this photo has no colour, so the tiles' colours cannot be read; take it in colour")
OTHER_GAME = {"tiles": "manipulation", "cards": "rummikub"}  # to offer, by the pieces of this one
_OTHER_PIECES = {
    "tiles": say("this photo shows playing cards, but the game has tiles"),
    "cards": say("this photo shows tiles, but the game has playing cards"),
}


class OtherPiecesError(InputError):
    """The photo shows cards and the game has tiles, or the reverse."""


class PhotoTile(NamedTuple):
    """A tile, or a playing card."""

    tile: Card
    unsure: bool
    outline: tuple[tuple[float, float], ...]  # as shares of the upright photo's width and height
    support: float = 1  # the chance that it is right, and 1 more if it lies in a legal meld


@dataclass(frozen=True)
class PhotoReading:
    rows: tuple[tuple[PhotoTile, ...], ...]
    warning: str = ""  # about the whole photo

    @property
    def groups(self) -> Table:
        return tuple(tuple(seen.tile for seen in row) for row in self.rows)

    @property
    def tiles(self) -> Meld:
        return tuple(cards_in(self.groups))

    @property
    def unsure(self) -> Meld:
        """Those that a person should check."""
        return tuple(seen.tile for row in self.rows for seen in row if seen.unsure)


def read_photo(
    photo: str | PathLike[str] | bytes,
    rules: str | Rules = "rummikub",
    house: Mapping[str, object] | None = None,
) -> PhotoReading:
    """The tiles or cards in a JPEG, PNG, WebP or HEIC photo, given as a path or as its bytes."""
    game = photo_rules(rules, house)
    from analyzer.photo.pictures import open_picture  # slow, so bad rules do not wait for it

    return read_picture(open_picture(photo), game)


def photo_rules(rules: str | Rules, house: Mapping[str, object] | None) -> Rules:
    game = Position.parse(rules=rules, house=house).rules
    if (game.suits, game.ranks) != (min(game.suits, 4), min(game.ranks, 13)):
        raise InputError(say("a photo can be read for up to four colours, with numbers up to 13"))
    return game


def nothing_found(pieces: Pieces) -> str:
    if pieces == "cards":
        return say(
            "no cards were found; take the photo from above and nearer, in even light, "
            "with a corner of each card in sight"
        )
    return say(
        "no tiles were found; take the photo from above and nearer, in even light, "
        "with the numbers face up"
    )


def read_picture(picture: "Pixels", rules: Rules) -> PhotoReading:
    from analyzer.photo.inks import has_colour
    from analyzer.photo.kinds import shows_the_other_kind
    from analyzer.photo.pieces import SURE, pieces_in

    rows, (height, width) = pieces_in(picture, rules.pieces), picture.shape[:2]
    if shows_the_other_kind(picture, rows, rules.pieces):
        raise OtherPiecesError(_OTHER_PIECES[rules.pieces])
    is_grey = rules.pieces == "tiles" and bool(rows) and not has_colour(picture)
    names = settle([[piece.guess for piece in row] for row in rows], rules)
    too_many = Counter(cards_in(names)) - Counter(rules.deck)

    def described(piece: "Piece", name: Card, is_melded: bool) -> PhotoTile:
        outline = tuple((round(x / width, 4), round(y / height, 4)) for x, y in piece.outline)
        chance = piece.guess[name] * piece.presence
        may_be_special = name.is_joker and bool(rules.special_jokers)
        # A club and a spade differ by a few pixels, so a card's name must be beyond doubt.
        is_unclear = chance < SURE or (rules.pieces == "cards" and piece.guess[name] < CLEAR)
        unsure = is_unclear or name in too_many or is_grey or may_be_special
        return PhotoTile(name, unsure, outline, round(chance + is_melded, 3))

    parted = []
    for row, named in zip(rows, names, strict=True):
        pieces = iter(row)
        for meld in _melds_in(named, rules):
            is_melded = is_meld(meld, rules)
            parted.append(tuple(described(next(pieces), name, is_melded) for name in meld))
    return PhotoReading(tuple(parted), NO_COLOUR if is_grey else "")


def _melds_in(row: Meld, rules: Rules) -> Table:
    """Melds that touch end to end look like one row."""
    melds = (row,) if is_meld(row, rules) else group_taps(row, rules)
    return melds if all(is_meld(meld, rules) for meld in melds) else (row,)


def within_the_deck(
    readings: Sequence[PhotoReading], rules: Rules, taken: Iterable[Card] = ()
) -> tuple[list[Table], Meld]:
    """Each photo's groups without the copies that the deck lacks, and those copies.

    The ones with the least support go. `taken` are in the position already.
    """
    left, spare = Counter(rules.deck) - Counter(taken), list[PhotoTile]()
    pieces = (seen for reading in readings for row in reading.rows for seen in row)
    for seen in sorted(pieces, key=lambda seen: -seen.support):
        left[seen.tile] -= 1
        if left[seen.tile] < 0:
            spare.append(seen)

    def kept(row: Sequence[PhotoTile]) -> Meld:
        return tuple(seen.tile for seen in row if not any(seen is other for other in spare))

    groups = [tuple(filter(None, map(kept, reading.rows))) for reading in readings]
    return groups, tuple(seen.tile for seen in spare)
