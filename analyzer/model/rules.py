"""The rules of a game as one value: the presets and the house rules on top."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from analyzer.language import say
from analyzer.model.cards import JOKER_VALUE, MAX_RANKS, MAX_SUITS, Card, Pieces, card_of, joker_of
from analyzer.model.errors import InputError, located, quote, unknown
from analyzer.model.notation.speech import say_pieces

HOUSE_RANGES = {
    "suits": (2, MAX_SUITS),
    "ranks": (2, MAX_RANKS),
    "copies": (1, 4),
    "jokers": (0, 4),
    "min_meld": (2, 6),
    "opening_points": (0, 100),
    "hand_size": (1, 418),  # half of the largest deck; `with_house` checks the actual one
    "rounds": (1, 10),
    "turn_seconds": (15, 600),
    "jokers_per_meld": (1, 4),
    "max_play": (2, 20),  # and no less than `min_meld`
    "joker_value": (0, 100),
    "ace_value": (1, 25),
    "court_value": (1, 25),
}
HOUSE_OPTIONAL = ("turn_seconds", "jokers_per_meld", "max_play", "court_value")  # None is off
HOUSE_CHOICES = {
    "ace": ("low", "high_or_low", "wrap"),
    "draw": ("one", "until_playable"),
    "joker_moves": ("free", "replace", "locked"),
    "replace_from": ("anywhere", "hand"),
}
HOUSE_SWITCHES = (
    *("distinct_suits", "manipulate_after_opening", "must_play", "starter_table"),
    "replace_both_suits",
)
HOUSE_KEYS = (*HOUSE_RANGES, *HOUSE_CHOICES, *HOUSE_SWITCHES)

_YES_OR_NO = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Everything that tells one game from another. Start from `Rules.preset`."""

    name: str = field(default="manipulation", compare=False)  # the preset; only ever shown
    pieces: Pieces = "cards"
    suits: int = 4
    ranks: int = 13
    copies: int = 2
    jokers: int = 0
    min_meld: int = 3
    ace: Literal["low", "high_or_low", "wrap"] = "wrap"
    distinct_suits: bool = False
    opening_points: int = 0
    manipulate_after_opening: bool = False
    hand_size: int = 3
    must_play: bool = True
    draw: Literal["one", "until_playable"] = "until_playable"
    rounds: int = 1
    turn_seconds: int | None = None
    starter_table: bool = False
    first_player: Literal["human", "highest_tile", "lot"] = "human"
    joker_moves: Literal["free", "replace", "locked"] = "free"
    replace_from: Literal["anywhere", "hand"] = "anywhere"
    replace_both_suits: bool = False
    jokers_per_meld: int | None = None
    max_play: int | None = None
    joker_value: int = JOKER_VALUE
    ace_value: int = 1
    court_value: int | None = None

    def __post_init__(self) -> None:
        for key in HOUSE_KEYS:
            with located(key):
                object.__setattr__(self, key, _read_house_rule(key, getattr(self, key)))
        if self.pieces == "cards" and (self.suits, self.ranks) != (4, 13):
            key = "suits" if self.suits != 4 else "ranks"
            raise InputError(
                say("{key}: cards have 4 suits of 13 ranks; only tiles can differ", key=key)
            )
        if self.max_play and self.max_play < self.min_meld:
            raise InputError(
                say(
                    "max_play and min_meld conflict: a turn of at most {max_play} {pieces} could "
                    "never lay a meld of {min_meld}",
                    max_play=self.max_play,
                    pieces=say_pieces(self.pieces),
                    min_meld=self.min_meld,
                )
            )
        if self.replace_both_suits and self.binds_jokers and self.suits != 4:
            raise InputError(
                say(
                    "replace_both_suits and suits conflict: a set of three with a joker has two "
                    "missing suits only in a game of 4, not {suits}",
                    suits=self.suits,
                )
            )

    @staticmethod
    def preset(name: str, house: Mapping[str, object] | None = None) -> "Rules":
        """The named game, with any house rules."""
        rules = PRESETS.get(read_key(name).replace("_", "-"))
        if rules is None:
            raise unknown(say("game"), name, PRESETS)
        return rules.with_house(house or {})

    def with_house(self, house: Mapping[str, object]) -> "Rules":
        """These rules with some changed. Values may be text, as in `jokers=4`."""
        changes: dict[str, Any] = {}
        for written, value in house.items():
            key = read_key(written)
            if key not in HOUSE_KEYS:
                raise unknown(say("house rule"), written, HOUSE_KEYS)
            if key in changes:
                raise InputError(say("{key}: given twice", key=key))
            changes[key] = value
        if not changes:
            return self
        rules = replace(self, **changes)
        if "hand_size" in changes and 2 * rules.hand_size > len(rules.deck):
            raise InputError(
                say(
                    "hand_size: {hand_size} is out of range; this deck can deal 1 to {given}",
                    hand_size=rules.hand_size,
                    given=len(rules.deck) // 2,
                )
            )
        return rules

    @property
    def house(self) -> dict[str, int | bool | str]:
        """What differs from the preset: `Rules.preset(rules.name, rules.house) == rules`."""
        preset = PRESETS[self.name]
        return {
            key: getattr(self, key)
            for key in HOUSE_KEYS
            if getattr(self, key) != getattr(preset, key)
        }

    @property
    def title(self) -> str:
        """The preset's name as it is shown."""
        first, *more = self.name.split("-")
        return " ".join([first.title(), *(w.upper() if len(w) <= 2 else w.title() for w in more)])

    @property
    def noun(self) -> str:
        """What a player calls one piece: "card" or "tile"."""
        return self.pieces[:-1]

    @property
    def joker(self) -> Card:
        return joker_of(self.pieces)

    @property
    def binds_jokers(self) -> bool:
        """Whether a joker on the table stands for one card until it is replaced."""
        return self.joker_moves != "free" and self.jokers > 0

    def value_of(self, card: Card) -> int:
        """What a card counts in a hand, and for the `points` objective."""
        if card.is_joker:
            return self.joker_value
        if card.rank == 1:
            return self.ace_value
        return self.court_value if self.court_value and 11 <= card.rank <= 13 else card.rank

    def hand_value(self, cards: Iterable[Card]) -> int:
        return sum(map(self.value_of, cards))

    @cached_property
    def faces(self) -> tuple[Card, ...]:
        """One of each card but the joker, by suit and then rank."""
        ranks = range(1, self.ranks + 1)
        return tuple(card_of(self.pieces, s, r) for s in range(self.suits) for r in ranks)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return self.faces * self.copies + (self.joker,) * self.jokers


def read_key(written: object) -> str:
    """A key or keyword in its plain form: "Min Meld" and "min-meld" are `min_meld`."""
    return re.sub(r"[\s-]+", "_", unicodedata.normalize("NFKC", str(written)).strip().lower())


def read_switch(value: object) -> bool:
    switch = _YES_OR_NO.get(read_key(value)) if isinstance(value, str | bool) else None
    if type(value) is int and value in (0, 1):
        switch = bool(value)
    if switch is None:
        raise InputError(say("{word} is neither true nor false", word=quote(value)))
    return switch


def read_number(value: object, low: int, high: int) -> int:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,18}", value.strip()):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise InputError(
            say(
                "{word} is not a whole number; use {low} to {high}",
                word=quote(value),
                low=low,
                high=high,
            )
        )
    if not low <= value <= high:
        raise InputError(
            say(
                "{word} is out of range; use {low} to {high}", word=quote(value), low=low, high=high
            )
        )
    return value


def read_choice(value: object, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or read_key(value) not in choices:
        raise InputError(
            say("{word} is not one of {choices}", word=quote(value), choices=", ".join(choices))
        )
    return read_key(value)


def _read_house_rule(key: str, value: object) -> int | bool | str | None:
    if key in HOUSE_SWITCHES:
        return read_switch(value)
    if choices := HOUSE_CHOICES.get(key):
        return read_choice(value, choices)
    switched_off = value in (None, 0) or (
        isinstance(value, str) and _YES_OR_NO.get(read_key(value)) is False
    )
    if key in HOUSE_OPTIONAL and switched_off:
        return None
    return read_number(value, *HOUSE_RANGES[key])


PRESETS = {
    "manipulation": Rules(),
    "rummikub": Rules(
        name="rummikub",
        pieces="tiles",
        jokers=2,
        ace="low",
        distinct_suits=True,
        opening_points=30,
        hand_size=14,
        must_play=False,
        draw="one",
        rounds=3,
        first_player="highest_tile",
    ),
    "machiavelli": Rules(
        name="machiavelli",
        ace="high_or_low",
        distinct_suits=True,
        hand_size=15,
        must_play=False,
        draw="one",
        first_player="lot",
    ),
}
PRESETS["rummikub-classic"] = replace(
    PRESETS["rummikub"], name="rummikub-classic", joker_moves="locked", replace_from="hand"
)
PRESETS["rummikub-xp"] = replace(PRESETS["rummikub"], name="rummikub-xp", copies=3, jokers=4)
