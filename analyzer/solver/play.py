"""The solver's answer."""

from dataclasses import dataclass, replace
from functools import cached_property

from analyzer.language import ENGLISH
from analyzer.model.cards import Card, Meld, Table, without
from analyzer.model.melds import is_set
from analyzer.model.notation.reading import format_cards, format_table
from analyzer.model.picture import picture_of, play_panels
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.model.special_jokers import has_special
from analyzer.solver.program import Status


@dataclass(frozen=True, kw_only=True)
class Play:
    """A legal play, or no play if `played` is empty."""

    position: Position
    table: Table  # the whole table afterwards
    played: tuple[Card, ...] = ()
    status: Status = "optimal"  # "time_limit": legal, but not proved best
    old_melds: Table  # the table before, once any loose cards are regrouped
    opening: Table = ()  # melds to lay first, where the table may be rearranged after them
    left_alone: Table = ()  # melds that were pinned, which the steps must not take from
    notes: tuple[str, ...] = ()

    def __repr__(self) -> str:
        played, table = format_cards(self.played), format_table(self.table)
        return f"Play(played={played!r}, table={table!r}, status={self.status!r})"

    def _repr_svg_(self) -> str:
        """A notebook calls this to draw the play."""
        return picture_of_play(self)

    @property
    def start(self) -> Position:
        """The position, with any loose cards regrouped."""
        return replace(self.position, table=self.old_melds, loose=())

    @property
    def cards_played(self) -> int:
        return len(self.played)

    @property
    def points(self) -> int:
        """The hand value shed."""
        return self.position.rules.hand_value(self.played)

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards left in the hand."""
        return without(self.position.hand, self.played)

    @property
    def goes_out(self) -> bool:
        return 0 < len(self.played) == len(self.position.hand)

    @cached_property
    def melds_kept(self) -> int:
        """How many old melds stay together in a meld of their own, unchanged or extended."""
        return count_kept(self.old_melds, self.table, self.position.rules)


def picture_of_play(play: Play, language: str = ENGLISH) -> str:
    """The table before and after as SVG, with the played cards marked."""
    position = play.position
    panels = play_panels(position.entries, position.hand, play.table, play.played)
    return picture_of(panels, language)


def count_kept(old_melds: Table, table: Table, rules: Rules) -> int:
    """The largest matching of old melds to new ones that hold them."""
    changed, melds = [], list(table)
    for old in old_melds:
        if old in melds:
            melds.remove(old)
        else:
            changed.append(old)
    holders = [
        [new for new, meld in enumerate(melds) if old[0] in meld and keeps(meld, old, rules)]
        for old in changed
    ]
    holds: dict[int, int] = {}

    def seat(old: int, tried: set[int]) -> bool:
        for new in holders[old]:
            if new not in tried:
                tried.add(new)
                if new not in holds or seat(holds[new], tried):
                    holds[new] = old
                    return True
        return False

    return len(old_melds) - sum(not seat(old, set()) for old in range(len(changed)))


def keeps(meld: Meld, old: Meld, rules: Rules) -> bool:
    """Whether a meld has all of an old one, together."""
    if without(old, meld):
        return False
    if len(meld) < rules.ranks or len(old) % rules.ranks == 0 or rules.joker in old or is_set(old):
        return True
    if has_special(meld, rules):  # it is long by its mirror or its colours, and is no lap
        return True
    # A whole lap has every card of a run, even if it has cut that run in two.
    return any(meld[at : at + len(old)] == old for at in range(len(meld)))
