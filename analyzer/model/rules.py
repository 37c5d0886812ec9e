"""The rules of a game as one value: the presets and the house rules on top.

Each house rule is declared once, here. The form, the errors and the manual's table come from that.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal

from analyzer.language import say
from analyzer.model.cards import (
    JOKER_VALUE,
    MAX_RANKS,
    MAX_SUITS,
    SPECIAL_JOKERS,
    Card,
    Pieces,
    card_of,
    joker_of,
)
from analyzer.model.declaring import (
    EVERY_ENGINE,
    SOLVER,
    TURNS,
    Conflict,
    ConflictError,
    Engine,
    Group,
    Rule,
    rule,
)
from analyzer.model.errors import InputError, located, unknown
from analyzer.model.values import read_key

_OF_SPECIAL_JOKERS = (
    Conflict(
        "joker_moves", lambda r: r.joker_moves != "free", say("special jokers always move freely")
    ),
    Conflict(
        "jokers_per_meld",
        lambda r: r.jokers_per_meld,
        say("a meld may hold any number of jokers where there are special ones"),
    ),
    Conflict(
        "ace",
        lambda r: r.ace not in ("low", "high"),
        say("special jokers need runs with one lowest and one highest number"),
    ),
    Conflict(
        "distinct_suits",
        lambda r: not r.distinct_suits,
        say("special jokers need sets with no colour twice"),
    ),
    Conflict("suits", lambda r: r.suits < 3, say("special jokers need at least three colours")),
)


def _special_jokers(label: str, example: str) -> Any:
    return rule(
        0, Group.JOKERS, label, example, range(3), {SOLVER}, _OF_SPECIAL_JOKERS, of_tiles=True
    )


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Everything that tells one game from another. Start from `Rules.preset`."""

    name: str = field(default="manipulation", compare=False)  # the preset; only ever shown
    pieces: Pieces = "cards"
    first_player: Literal["human", "highest_tile", "lot"] = "human"

    jokers: int = rule(
        0, Group.JOKERS, say("Jokers"), say("With 0, nothing is wild."), range(5), EVERY_ENGINE
    )
    double_jokers: int = _special_jokers(
        say("Double jokers"), say("One stands for two tiles, as in 2 joker 5.")
    )
    change_jokers: int = _special_jokers(
        say("Colour-change jokers"), say("A run changes its colour there.")
    )
    mirror_jokers: int = _special_jokers(
        say("Mirror jokers"), say("Its two sides are the same, as in 2 3 joker 3 2.")
    )
    joker_moves: Literal["free", "replace", "locked"] = rule(
        "free",
        Group.JOKERS,
        say("A joker on the table"),
        say("In 7 8 joker, must a 9 take its place first?"),
        {
            "free": say("moves freely"),
            "replace": say("must be replaced first"),
            "locked": say("locks its run or set until replaced"),
        },
        EVERY_ENGINE,
    )
    replace_from: Literal["anywhere", "hand"] = rule(
        "anywhere",
        Group.JOKERS,
        say("What replaces a joker comes from"),
        say("May that 9 come from another meld?"),
        {"anywhere": say("the hand or the table"), "hand": say("the hand")},
        EVERY_ENGINE,
    )
    replace_both_suits: bool = rule(
        False,
        Group.JOKERS,
        say("A set of three needs both missing suits"),
        say("To free the joker of 5 5 joker, add the other two 5s."),
        bool,
        EVERY_ENGINE,
        [
            Conflict(
                "suits",
                lambda r: r.binds_jokers and r.suits != 4,
                say("a set of three with a joker has two missing suits only in a game of 4"),
            )
        ],
    )
    jokers_per_meld: int | None = rule(
        None,
        Group.JOKERS,
        say("Most jokers in a meld"),
        say("With 1, there is no 5 joker joker."),
        range(1, 5),
        EVERY_ENGINE,
    )

    min_meld: int = rule(
        3,
        Group.MELDS,
        say("Smallest meld"),
        say("With 4, the run 4 5 6 is too short."),
        range(2, 7),
        {SOLVER},
    )
    ace: Literal["low", "high", "high_or_low", "wrap"] = rule(
        "wrap",
        Group.MELDS,
        say("The ace (or 1) in a run"),
        say("It starts A 2 3, ends Q K A, and lies in the middle of K A 2."),
        {
            "low": say("only starts a run"),
            "high": say("only ends a run"),
            "high_or_low": say("starts or ends a run"),
            "wrap": say("may lie anywhere in a run"),
        },
        {SOLVER},
        swept=("low", "high_or_low"),
    )
    distinct_suits: bool = rule(
        False,
        Group.MELDS,
        say("No suit or colour twice in a set"),
        say("Off allows 8♥ 8♥ 8♠."),
        bool,
        EVERY_ENGINE,
    )

    opening_points: int = rule(
        0,
        Group.OPENING,
        say("Points to open"),
        say("10 10 10 is worth 30. With 0, any play will do."),
        range(101),
        EVERY_ENGINE,
    )
    opening_run: bool = rule(
        False,
        Group.OPENING,
        say("An opening must hold a run"),
        say("7 8 9 will do, but 9 9 9 alone will not."),
        bool,
        {SOLVER, TURNS},
    )
    opening_jokers: bool = rule(
        True,
        Group.OPENING,
        say("An opening may hold a joker"),
        say("Off refuses 10 10 joker as an opening."),
        bool,
        {SOLVER, TURNS},
    )
    manipulate_after_opening: bool = rule(
        False,
        Group.OPENING,
        say("Rearrange the table in the opening turn"),
        say("Open, and add to a run in the same turn."),
        bool,
        EVERY_ENGINE,
    )

    draw: Literal["one", "until_playable"] = rule(
        "until_playable",
        Group.TURN,
        say("A player who does not play"),
        say("One and the turn is over, or on until one fits."),
        {"one": say("draws one"), "until_playable": say("draws until they play")},
        EVERY_ENGINE,
    )
    must_play: bool = rule(
        True,
        Group.TURN,
        say("No drawing while a play exists"),
        say("If your 7 fits, you have to play."),
        bool,
        EVERY_ENGINE,
    )
    max_play: int | None = rule(
        None,
        Group.TURN,
        say("Most played in a turn"),
        say("A cure for hoarding: with 6, nobody saves up to go out at once. Openings are exempt."),
        range(2, 21),
        EVERY_ENGINE,
        [
            Conflict(
                "min_meld",
                lambda r: r.max_play < r.min_meld,
                say("a turn could never lay a whole meld"),
            )
        ],
    )
    turn_seconds: int | None = rule(
        None,
        None,
        say("Seconds a turn"),
        say("When time is up, you draw."),
        range(15, 601),
        EVERY_ENGINE,
    )

    # The largest deck can deal two hands of 421; `with_house` checks the actual one.
    hand_size: int = rule(
        3,
        Group.DEAL,
        say("Dealt to each player"),
        say("Fewer makes a quicker game."),
        range(1, 422),
        EVERY_ENGINE,
    )
    copies: int = rule(
        2,
        Group.DEAL,
        say("Copies of each"),
        say("3 is enough for five or six players."),
        range(1, 5),
        EVERY_ENGINE,
    )
    suits: int = rule(
        4,
        Group.DEAL,
        say("Colours"),
        say("5 adds green."),
        range(2, MAX_SUITS + 1),
        {SOLVER},
        of_tiles=True,
    )
    ranks: int = rule(
        13,
        Group.DEAL,
        say("Highest number"),
        say("With 10, the tiles go from 1 to 10."),
        range(2, MAX_RANKS + 1),
        {SOLVER},
        of_tiles=True,
        swept=range(5, MAX_RANKS + 1),
    )
    starter_table: bool = rule(
        False,
        Group.DEAL,
        say("Start with two sets and four runs on the table"),
        say("There is something to add to from the first turn."),
        bool,
        EVERY_ENGINE,
    )

    rounds: int = rule(
        1,
        Group.SCORING,
        say("Rounds in a match"),
        say("With 3, the best total of three rounds wins."),
        range(1, 11),
        EVERY_ENGINE,
    )
    match_points: int | None = rule(
        None,
        Group.SCORING,
        say("Points to win the match"),
        say("With 100, rounds go on until someone has 100, however many it takes."),
        range(25, 1001),
        EVERY_ENGINE,
    )
    joker_value: int = rule(
        JOKER_VALUE,
        Group.SCORING,
        say("A joker counts"),
        say("With 30, one left in your hand costs 30."),
        range(101),
        EVERY_ENGINE,
    )
    ace_value: int = rule(
        1,
        Group.SCORING,
        say("An ace (or 1) counts"),
        say("With 15, one left in your hand costs 15."),
        range(1, 26),
        EVERY_ENGINE,
    )
    court_value: int | None = rule(
        None,
        Group.SCORING,
        say("11 to 13 count"),
        say("With 10, a jack, a queen and a king cost 30."),
        range(1, 26),
        EVERY_ENGINE,
    )

    def __post_init__(self) -> None:
        for key, declared in HOUSE_RULES.items():
            with located(key):
                object.__setattr__(self, key, declared.read(getattr(self, key)))
        for key, declared in self._changed.items():
            if declared.of_tiles and self.pieces == "cards":
                raise InputError(
                    say(
                        "{key}: cards have 4 suits of 13 ranks and plain jokers; "
                        "only tiles can differ",
                        key=key,
                    )
                )
            for conflict in declared.conflicts:
                if conflict.arises(self):
                    raise ConflictError(key, conflict.other, conflict.why)

    def __hash__(self) -> int:
        """Tables are looked up by their rules many times a solve, so this leaves most rules out."""
        return hash((self.pieces, self.suits, self.ranks, self.min_meld, self.ace, self.jokers))

    @property
    def _changed(self) -> dict[str, Rule]:
        return {
            key: each for key, each in HOUSE_RULES.items() if getattr(self, key) != each.default
        }

    @cached_property
    def engines(self) -> frozenset[Engine]:
        """Those that have declared every rule of this game. No other may answer for it."""
        rules = self._changed.items()
        return EVERY_ENGINE.intersection(
            *(each.engines_for(getattr(self, key)) for key, each in rules)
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

    @cached_property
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
        return self.faces * self.copies + (self.joker,) * self.jokers + self.special_jokers

    @cached_property
    def special_jokers(self) -> tuple[Card, ...]:
        """All the copies."""
        copies = self.double_jokers, self.change_jokers, self.mirror_jokers
        return tuple(
            j for j, count in zip(SPECIAL_JOKERS, copies, strict=True) for _ in range(count)
        )

    @cached_property
    def kinds(self) -> tuple[Card, ...]:
        """One of each card that may be named, in order. The plain joker always may."""
        return (*self.faces, self.joker, *dict.fromkeys(self.special_jokers))

    @property
    def has_opening(self) -> bool:
        """Whether a player's first play has rules of its own."""
        return self.opening_points > 0 or self.opening_run

    @property
    def is_match(self) -> bool:
        return self.rounds > 1 or self.match_points is not None

    def for_one_round(self) -> "Rules":
        return self.with_house({"rounds": 1, "match_points": None})


HOUSE_RULES: dict[str, Rule] = {f.name: f.metadata["rule"] for f in fields(Rules) if f.metadata}
HOUSE_KEYS = tuple(HOUSE_RULES)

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
PRESETS["rummikub-twist"] = replace(
    PRESETS["rummikub"], name="rummikub-twist", double_jokers=2, change_jokers=2, mirror_jokers=2
)
PRESETS["vatikan"] = replace(
    PRESETS["machiavelli"],
    name="vatikan",
    hand_size=13,
    jokers=2,
    opening_run=True,
    manipulate_after_opening=True,
    joker_moves="replace",
)
PRESETS["shanghai"] = replace(
    PRESETS["machiavelli"],
    name="shanghai",
    hand_size=10,
    ace="low",
    must_play=True,
    draw="until_playable",
)
