"""A puzzle, to and from the keys that every file format shares."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, cast

import tomli_w

from analyzer.explain.question import Question
from analyzer.game.records import KIND as RECORD_KIND
from analyzer.language import say
from analyzer.model.cards import Meld, Table, cards_in, in_order
from analyzer.model.errors import InputError, located, quote, unknown
from analyzer.model.notation.reading import format_cards, parse_cards, parse_table
from analyzer.model.position import Position, check_copies
from analyzer.model.referee import cards_played, play_fault
from analyzer.model.rules import HOUSE_KEYS, Rules
from analyzer.model.values import read_choice, read_key, read_number, read_switch
from analyzer.puzzles.themes import read_theme
from analyzer.solver.play import Play
from analyzer.solver.solve import read_left_alone, read_pins
from analyzer.solver.task import OBJECTIVES, Objective

FORMAT = 1
KEYS = (
    *("name", "rules", "table", "board", "hand", "rack", "opened", "objective", "house", "expect"),
    *("play", "keep", "leave", "rival", "themes", "format", "note", "source", "difficulty"),
    *("others", "better", "rival_opened"),
)
OTHER_NAMES = {"rack": "hand", "board": "table"}
EXPECT_KEYS = ("cards_played", "points", "melds_kept", "error")


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    position: Position
    name: str = "puzzle"
    objective: Objective = "cards"
    play: Meld = ()  # the pins, as in `Question`
    keep: Meld = ()
    leave: Table = ()
    rival: Meld = ()  # the next player's hand, if the task is to keep them from going out
    rival_opened: bool = True
    others: tuple[int, ...] = ()  # the sizes of the other hands, from the next player on
    better: Table | None = None  # for a lesson: the table after the better move
    themes: tuple[str, ...] = ()
    expect: Mapping[str, int | str] = field(default_factory=dict)
    note: str = ""
    source: str = ""
    difficulty: int | None = None

    @property
    def question(self) -> Question:
        return Question(self.position, self.objective, self.play, self.keep, self.leave)

    @property
    def better_play(self) -> Play | None:
        """A lesson's better move. With no cards played, that is a draw or a pass."""
        if self.better is None:
            return None
        position, played = self.position, cards_played(self.position, self.better)
        return Play(position=position, old_melds=position.table, table=self.better, played=played)

    @staticmethod
    def from_keys(written: object, name: str = "puzzle") -> "Puzzle":
        """Read a puzzle's keys and values. `name` is for a puzzle that gives none."""
        if lenient_keys(written).get("kind") == RECORD_KIND:
            raise InputError(say("this is a game record, not a puzzle; open it with review"))
        _check_format(lenient_keys(written).get("format", FORMAT))
        keys = read_keys(written, KEYS)
        for other, key in OTHER_NAMES.items():
            if other in keys and key in keys:
                raise InputError(
                    say(
                        '"{other}" is another word for "{key}"; give only one of them',
                        other=other,
                        key=key,
                    )
                )
            if other in keys:
                keys[key] = keys[other]
        if "hand" not in keys:
            raise InputError(say('"hand" is missing; write hand = "" for an empty one'))
        position = Position.parse(
            table=keys.get("table", ()),
            hand=keys["hand"],
            rules=keys.get("rules"),
            opened=keys.get("opened", True),
            house=keys.get("house"),
        )
        with located("objective"):
            objective = read_choice(keys.get("objective", "cards"), OBJECTIVES)
        with located("difficulty"):
            level = read_number(keys["difficulty"], 1, 5) if "difficulty" in keys else None
        with located("expect"):
            expect = _read_expect(keys.get("expect", {}))
        play, keep = read_pins(position, *(_read_pin(keys, k, position) for k in ("play", "keep")))
        with located("rival_opened"):
            rival_opened = read_switch(keys.get("rival_opened", True))
        return Puzzle(
            position=position,
            rival_opened=rival_opened,
            others=read_sizes(keys.get("others", ()), position.rules),
            better=_read_better(keys, position),
            play=play,
            keep=keep,
            rival=_read_rival(keys, position),
            themes=_read_themes(keys.get("themes", [])),
            leave=read_left_alone(position, keys.get("leave", ())),
            name=_read_text(keys, "name") or name,
            objective=cast(Objective, objective),
            expect=expect,
            note=_read_text(keys, "note"),
            source=_read_text(keys, "source"),
            difficulty=level,
        )

    def to_keys(self) -> dict[str, Any]:
        """What `from_keys` reads back as this puzzle."""
        position = self.position
        keys: dict[str, Any] = {
            "format": FORMAT,
            "name": self.name,
            "note": self.note,
            "source": self.source,
            "difficulty": self.difficulty,
            "rules": position.rules.name,
            "table": [format_cards(entry) for entry in position.entries],
            "hand": format_cards(position.hand),
            "opened": position.opened,
            "objective": self.objective,
            "play": format_cards(self.play),
            "keep": format_cards(self.keep),
            "leave": [format_cards(meld) for meld in self.leave],
            "rival": format_cards(self.rival),
            "others": list(self.others),
            "better": _written_better(self.better_play),
            "themes": list(self.themes),
            "house": position.rules.house,
            "expect": dict(self.expect),
        }
        always = ("format", "name", "rules", "table", "hand", "opened", "objective")
        keys = {key: value for key, value in keys.items() if value or key in always}
        return keys | ({} if self.rival_opened else {"rival_opened": False})

    def to_toml(self) -> str:
        return tomli_w.dumps(self.to_keys())

    def to_json_line(self) -> str:
        return json.dumps(self.to_keys())

    def mismatches(self, play: Play) -> list[str]:
        """Where this answer differs from what the puzzle expects."""
        found: list[str] = []
        for key, expected in self.expect.items():
            if key == "error":
                found.append(say("expected an error, but the puzzle was solved"))
                continue
            facts = {"key": key, "expected": expected, "got": (got := getattr(play, key))}
            if key == "melds_kept" and got < expected:
                found.append(say("expected {key} at least {expected}, got {got}", **facts))
            elif key != "melds_kept" and got != expected:
                found.append(say("expected {key} {expected}, got {got}", **facts))
        return found


def expect_of(play: Play, objective: Objective = "cards") -> dict[str, int]:
    """The `expect` of a puzzle whose answer is this play."""
    size = {"cards_played": play.cards_played} if objective == "cards" else {"points": play.points}
    return size | {"melds_kept": play.melds_kept}


def lenient_keys(written: object) -> dict[str, Any]:
    """The keys as far as they go, for naming a puzzle that may be bad."""
    items = written.items() if isinstance(written, Mapping) else ()
    return {read_key(key): value for key, value in items if value is not None}


def expects_error(written: object) -> bool:
    return _is_yes(lenient_keys(lenient_keys(written).get("expect")).get("error", False))


def _is_yes(error: object) -> bool:
    return str(error).lower() != "false"


def read_keys(written: object, known: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(written, Mapping):
        raise InputError(say("expected keys and values, not {value}", value=quote(written)))
    seen = set()
    for key in written:
        if read_key(key) in seen:
            raise InputError(say("the key {key} is given twice", key=quote(read_key(key))))
        if read_key(key) not in known:
            error = unknown(say("key"), key, known)
            if read_key(key) in HOUSE_KEYS:
                error = InputError(
                    say('unknown key {key}; a house rule goes under "house"', key=quote(key))
                )
            raise error
        seen.add(read_key(key))
    return lenient_keys(written)


def _check_format(written: object) -> None:
    with located("format"):
        if (number := read_number(written, 1, 10**9)) > FORMAT:
            raise InputError(
                say("format {number} needs a newer version of rummy-analyzer", number=number)
            )


def _read_expect(written: object) -> dict[str, int | str]:
    expect: dict[str, int | str] = {}
    for key, value in read_keys(written, EXPECT_KEYS).items():
        with located(key):
            if key != "error":
                expect[key] = read_number(value, 0, 10**6)
            elif _is_yes(value):
                expect[key] = str(value)
    return expect


def _read_pin(keys: Mapping[str, Any], key: str, position: Position) -> Meld:
    with located(key):
        return parse_cards(keys.get(key, ()), position.rules, among=position.hand)


def _read_rival(keys: Mapping[str, Any], position: Position) -> Meld:
    with located("rival"):
        rival = in_order(parse_cards(keys.get("rival", ()), position.rules))
        if rival:
            check_copies([*cards_in(position.entries), *position.hand, *rival], position.rules)
        return rival


def read_sizes(written: object, rules: Rules) -> tuple[int, ...]:
    """The other hands' sizes, from a list or from text such as "7, 12"."""
    with located("others"):
        sizes = written if isinstance(written, list | tuple) else re.split(r"[\s,;]+", str(written))
        return tuple(read_number(size, 1, len(rules.deck)) for size in sizes if size != "")


def _read_better(keys: Mapping[str, Any], position: Position) -> Table | None:
    if "better" not in keys:
        return None
    with located("better"):
        if position.loose:
            raise InputError(say("a lesson needs a table of whole melds"))
        if keys["better"] == "draw":
            return position.table
        if fault := play_fault(position, table := parse_table(keys["better"], position.rules)):
            raise InputError(fault)
        return table


def _written_better(play: Play | None) -> str | list[str] | None:
    if play is None:
        return None
    return [format_cards(meld) for meld in play.table] if play.played else "draw"


def _read_themes(written: object) -> tuple[str, ...]:
    with located("themes"):
        names = written if isinstance(written, list) else str(written).split(",")
        return tuple(dict.fromkeys(map(read_theme, names)))


def _read_text(keys: Mapping[str, Any], key: str) -> str:
    value = keys.get(key, "")
    if isinstance(value, list | dict):
        raise InputError(say("{key}: expected text, not {value}", key=key, value=quote(value)))
    # JSON can hold half of a surrogate pair, which no file or page can.
    return str(value).strip().encode(errors="replace").decode()
