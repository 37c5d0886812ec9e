"""What has been entered on the Analyze page, as text, so that a mistake loses nothing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from hashlib import sha256

from analyzer.game.state import State
from analyzer.model.cards import Table, without
from analyzer.model.errors import InputError, located
from analyzer.model.notation.reading import (
    Typed,
    format_cards,
    format_table,
    parse_cards,
    parse_table,
    read_typed,
)
from analyzer.model.position import default_game
from analyzer.model.referee import check_play
from analyzer.model.rules import Rules, read_number
from analyzer.puzzles.links import QUERY_KEYS, from_query, to_query
from analyzer.puzzles.puzzle import Puzzle

LINK_KEYS = (*QUERY_KEYS, "others")


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """The text fields are those of the page's link. An empty one has its default."""

    rules: str = ""
    table: str = ""
    hand: str = ""
    opened: str = ""
    objective: str = ""
    house: str = ""
    play: str = ""
    keep: str = ""
    leave: str = ""
    others: str = ""  # the sizes of the other hands
    tapping: tuple[int, int] = (0, 0)  # the slice of the table that the next tap may regroup
    by_tap: bool = False  # so that Take back undoes it

    @staticmethod
    def from_link(query: Mapping[str, object]) -> "Sheet":
        return replace(Sheet(), **{key: str(query.get(key, "")) for key in LINK_KEYS})  # type: ignore[arg-type]

    @staticmethod
    def of(puzzle: Puzzle) -> "Sheet":
        pins = {"play": format_cards(puzzle.play), "keep": format_cards(puzzle.keep)}
        link = to_query(puzzle.position, puzzle.objective)
        return Sheet.from_link(link | pins | {"leave": format_table(puzzle.leave)})

    @staticmethod
    def of_turn(state: State) -> "Sheet":
        """What the seat to move is facing, and the other hands' sizes from the next player on."""
        sizes = state.hand_sizes[state.seat + 1 :] + state.hand_sizes[: state.seat]
        return Sheet.from_link(to_query(state.position) | {"others": " ".join(map(str, sizes))})

    @property
    def link(self) -> dict[str, str]:
        return {key: value for key, value in asdict(self).items() if value and key in LINK_KEYS}

    @property
    def version(self) -> str:
        """It goes by the contents, so it means the same after a restart."""
        return sha256(ascii(self.link).encode()).hexdigest()[:12]

    @property
    def is_blank(self) -> bool:
        return not (self.table.strip() or self.hand.strip())

    def puzzle(self) -> Puzzle:
        """Raises `InputError`, whose message starts with the field at fault."""
        return from_query(self.link)

    def game(self) -> Rules:
        """The rules as far as they can be read, to draw the page by."""
        name = "manipulation"
        with suppress(InputError):
            name = default_game(self.table, self.hand)
        with suppress(InputError):
            name = Rules.preset(self.rules).name
        with suppress(InputError):
            return from_query({"rules": name, "house": self.house}).position.rules
        return Rules.preset(name)

    def other_hands(self) -> tuple[int, ...]:
        with located("other hands"):
            most = len(self.game().deck)
            return tuple(
                read_number(size, 1, most) for size in self.others.replace(",", " ").split()
            )

    def typed(self) -> Typed:
        return read_typed(self.table, self.hand, self.game())

    def changed(self, **fields: str) -> "Sheet":
        """A card that has left the hand, or a meld that is gone, takes its pin along."""
        sheet = Sheet.from_link(self.link | fields)
        if sheet.table == self.table:
            sheet = replace(sheet, tapping=self.tapping)
        with suppress(InputError):
            return sheet._without_stale_pins()
        return sheet

    def _without_stale_pins(self) -> "Sheet":
        rules, (table, hand, _), pins = self.game(), self.typed(), []
        for written in (self.play, self.keep):
            pinned = parse_cards(written, rules, among=hand)
            pins.append(format_cards(without(pinned, without(pinned, hand))))
            hand = without(hand, pinned)
        leave = _grown(parse_table(self.leave, rules), table)
        return replace(self, play=pins[0], keep=pins[1], leave=format_table(leave))

    def after(self, table: Table) -> "Sheet":
        """The sheet once this table has been laid out. Raises a `RummyError` if it cannot be."""
        puzzle = self.puzzle()
        position = puzzle.position
        only_regroups = position.loose and sum(map(len, table)) == sum(map(len, position.entries))
        played = () if only_regroups else check_play(position, table)
        return self.changed(
            rules=position.rules.name,
            table=format_table(table),
            hand=format_cards(without(position.hand, played)),
            opened="" if played else self.opened,
            play=format_cards(without(puzzle.play, played)),
        )


def _grown(pinned: Table, table: Table) -> Table:
    """The melds of this table that hold the pinned ones."""
    found, others = [], sorted(table, key=len)
    for meld in pinned:
        holders = (other for other in others if not without(meld, other))
        if holder := next(holders, None):
            found.append(holder)
            others.remove(holder)
    return tuple(found)
