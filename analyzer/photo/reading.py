"""Reading a photo, from its file to its rows of tiles."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from analyzer.language import say
from analyzer.model.cards import Card, Meld, Table, card_of, cards_in, joker_of
from analyzer.model.errors import InputError
from analyzer.model.grouping import group_taps
from analyzer.model.melds import is_meld
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.photo.doubts import Guess, settle

if TYPE_CHECKING:
    from analyzer.photo.networks import Seen
    from analyzer.photo.spots import Pixels

NO_TILES = say(
    "no tiles were found; take the photo from above and nearer, in even light, "
    "with the numbers face up"
)
_SURE = 0.85
_CORNERS = ((-0.5, -0.47), (0.5, -0.47), (0.5, 0.9), (-0.5, 0.9))  # from the numeral, in widths


class PhotoTile(NamedTuple):
    tile: Card
    unsure: bool
    outline: tuple[tuple[float, float], ...]  # as shares of the upright photo's width and height


@dataclass(frozen=True)
class PhotoReading:
    rows: tuple[tuple[PhotoTile, ...], ...]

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
    """The tiles in a JPEG, PNG, WebP or HEIC photo, given as a path or as its bytes."""
    game = photo_rules(rules, house)
    from analyzer.photo.pictures import open_picture  # slow, so bad rules do not wait for it

    return read_picture(open_picture(photo), game)


def photo_rules(rules: str | Rules, house: Mapping[str, object] | None) -> Rules:
    game = Position.parse(rules=rules, house=house).rules
    if game.pieces != "tiles":
        raise InputError(
            say("photos of playing cards cannot be read yet, and {game} uses cards", game=game.name)
        )
    if (game.suits, game.ranks) != (min(game.suits, 4), min(game.ranks, 13)):
        raise InputError(say("a photo can be read for up to four colours, with numbers up to 13"))
    return game


def read_picture(picture: "Pixels", rules: Rules) -> PhotoReading:
    from analyzer.photo.belief import facing_with, presence
    from analyzer.photo.rows import rows_of
    from analyzer.photo.sight import see_tiles

    tiles, (height, width) = see_tiles(picture), picture.shape[:2]
    rows = [[tiles[at] for at in row] for row in rows_of([tile.spot for tile in tiles])]
    guesses = [[_guess(facing_with(tile, row)) for tile in row] for row in rows]
    names = settle(guesses, rules)
    too_many = Counter(cards_in(names)) - Counter(rules.deck)

    def described(seen: "Seen", guess: Guess, name: Card) -> PhotoTile:
        corners = (seen.spot.point(*corner) for corner in _CORNERS)
        outline = tuple((round(x / width, 4), round(y / height, 4)) for x, y in corners)
        return PhotoTile(name, guess[name] * presence(seen) < _SURE or name in too_many, outline)

    parted: list[tuple[PhotoTile, ...]] = []
    for row in zip(rows, guesses, names, strict=True):
        found = map(described, *row)
        parted += [tuple(next(found) for _ in meld) for meld in _melds_in(row[2], rules)]
    return PhotoReading(tuple(parted))


def _guess(seen: "Seen") -> Guess:
    joker, *numbers = seen.faces.tolist()
    return {joker_of("tiles"): joker} | {
        card_of("tiles", suit, rank): number * colour
        for suit, colour in enumerate(seen.colours.tolist())
        for rank, number in enumerate(numbers, 1)
    }


def _melds_in(row: Meld, rules: Rules) -> Table:
    """Melds that touch end to end look like one row."""
    melds = (row,) if is_meld(row, rules) else group_taps(row, rules)
    return melds if all(is_meld(meld, rules) for meld in melds) else (row,)
