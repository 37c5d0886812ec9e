"""A position: the table and one hand, under some rules."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from analyzer.language import say, say_n
from analyzer.model.cards import Card, Table, cards_in, in_order, without
from analyzer.model.errors import InputError, located, quote
from analyzer.model.melds import arrange, is_meld
from analyzer.model.notation.reading import (
    Written,
    WrittenTable,
    format_cards,
    format_table,
    guess_pieces,
    names_special_joker,
    read_typed,
)
from analyzer.model.notation.speech import say_card
from analyzer.model.picture import picture_of, position_panels
from analyzer.model.rules import Rules
from analyzer.model.values import read_switch


@dataclass(frozen=True, kw_only=True)
class Position:
    """What the player to move can see and use.

    `parse` checks its input. The constructor trusts its caller, because look-ahead builds
    thousands of positions a move.
    """

    rules: Rules
    table: Table = ()  # legal melds
    hand: tuple[Card, ...] = ()
    opened: bool = True
    loose: Table = ()  # table entries that are no melds, and that the solver regroups
    notes: tuple[str, ...] = field(default=(), compare=False)  # on how it was read

    @classmethod
    def parse(
        cls,
        table: WrittenTable = (),
        hand: Written = (),
        rules: str | Rules | None = None,
        opened: bool = True,
        house: Mapping[str, object] | None = None,
    ) -> "Position":
        """Read a position. Without `rules`, tiles mean Rummikub and cards Manipulation."""
        game = _choose_rules(table, hand, rules, house)
        typed = read_typed(table, hand, game)
        entries, held = [arrange(entry, game) for entry in typed.table], in_order(typed.hand)
        with located("table"):
            check_copies(cards_in(entries), game)
        with located("hand"):
            check_copies(held, game)
        with located(say("table and hand")):
            check_copies([*cards_in(entries), *held], game)
        with located("opened"):
            opened = read_switch(opened)
        return cls(
            rules=game,
            table=tuple(entry for entry in entries if is_meld(entry, game)),
            hand=held,
            opened=opened,
            loose=tuple(entry for entry in entries if not is_meld(entry, game)),
            notes=typed.notes,
        )

    def __repr__(self) -> str:
        """The call of `parse` that gives this position."""
        given = [format_table(self.entries), format_cards(self.hand), self.rules.name]
        more = ", opened=False" * (not self.opened)
        more += f", house={self.rules.house}" * bool(self.rules.house)
        return f"Position.parse({', '.join(map(repr, given))}{more})"

    def _repr_svg_(self) -> str:
        """A notebook calls this to draw the position."""
        return picture_of(position_panels(self.entries, self.hand))

    @property
    def entries(self) -> Table:
        """Everything on the table: the melds, then the loose entries."""
        return self.table + self.loose

    @property
    def must_open(self) -> bool:
        return not self.opened and self.rules.has_opening

    @property
    def may_manipulate(self) -> bool:
        return not self.must_open or self.rules.manipulate_after_opening

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The rest of the deck: the stock and the other hands."""
        return in_order(without(self.rules.deck, [*cards_in(self.entries), *self.hand]))


def default_game(table: WrittenTable, hand: Written) -> str:
    if names_special_joker(table, hand):
        return "rummikub-twist"
    return "rummikub" if guess_pieces(table, hand) == "tiles" else "manipulation"


def _choose_rules(
    table: WrittenTable, hand: Written, rules: object, house: Mapping[str, object] | None
) -> Rules:
    if rules is None:
        with located("table"):
            guess_pieces(table)
        with located("hand"):
            rules = default_game(table, hand)
    with located("rules"):
        if isinstance(rules, str):
            rules = Rules.preset(rules)
        if not isinstance(rules, Rules):
            raise InputError(say("expected the name of a game, not {value}", value=quote(rules)))
    with located("house"):
        if not isinstance(house, Mapping | None):
            raise InputError(
                say("expected keys and values, such as jokers = 4, not {value}", value=quote(house))
            )
        return rules.with_house(house or {})


def check_copies(cards: Iterable[Card], rules: Rules) -> None:
    """Refuse more copies of a card than the deck has."""
    for card, count in Counter(cards).items():
        if card.is_special and count > (most := rules.special_jokers.count(card)):
            raise InputError(
                say(
                    "{joker}: {count} in play, but this game has {most}; Rummikub Twist has 2",
                    joker=say_card(card),
                    count=count,
                    most=most or say("none"),
                )
            )
        if card == rules.joker and count > rules.jokers:
            raise InputError(
                say_n(
                    "{count} joker, but this game has {most}; "
                    'the house rule "jokers" allows up to 4',
                    "{count} jokers, but this game has {most}; "
                    'the house rule "jokers" allows up to 4',
                    count,
                    most=rules.jokers or say("none"),
                )
            )
        if not card.is_joker and count > rules.copies:
            facts = {"count": count, "card": say_card(card), "most": rules.copies}
            raise InputError(say("{count} copies of {card}, but the deck has only {most}", **facts))
