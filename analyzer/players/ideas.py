"""Plays as people find them: one small idea after another, each leaving a table of melds."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice

from analyzer.game.splits import split_run
from analyzer.model import melds
from analyzer.model.cards import CHANGE, Card, Meld, Table, cards_in, in_order, without
from analyzer.model.jokers import misused_meld
from analyzer.model.melds import arrange
from analyzer.model.opening import is_opening, short_melds
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts
from analyzer.model.special_jokers import has_special

Hand = tuple[Card, ...]
Idea = tuple[Hand, Table]  # the cards to put down, and the table after that
Skill = Callable[[Hand, Table, Rules], Iterator[Idea]]

_MOST_SETS = 100  # to try for a card; long melds with repeated suits allow thousands

is_meld = lru_cache(maxsize=1 << 14)(melds.is_meld)  # the same tries come up turn after turn


def new_melds(hand: Hand, table: Table, rules: Rules) -> Iterator[Idea]:
    """The shortest melds, high ones first, with a joker only when there is no other."""
    naturals = _naturals(hand)
    for jokers in range(1 + (rules.joker in hand)):
        for card in sorted(dict.fromkeys(naturals), key=lambda card: -card.rank):
            for meld in _melds_with(card, naturals, rules, jokers):
                yield meld, (*table, arrange(meld, rules))
    for meld in short_melds(hand, rules) if has_special(hand, rules) else ():
        if sum(card.is_joker for card in meld) == 1:
            yield meld, (*table, arrange(meld, rules))


def lay_offs(hand: Hand, table: Table, rules: Rules) -> Iterator[Idea]:
    """A card added to a meld."""
    for card in dict.fromkeys(hand):
        if longer := _added(card, table, rules):
            yield (card,), longer


def splits(hand: Hand, table: Table, rules: Rules) -> Iterator[Idea]:
    """A duplicate that splits a long run."""
    for place, meld in enumerate(table):
        for card in dict.fromkeys(hand):
            if card in meld and (runs := split_run((*meld, card), rules)):
                yield (card,), _replaced(table, place, *runs)


def borrowings(hand: Hand, table: Table, rules: Rules) -> Iterator[Idea]:
    """A card that a meld can spare, taken to complete a new one."""
    naturals = _naturals(hand)
    for place, meld in enumerate(table):
        for spare in dict.fromkeys(_naturals(meld) if len(meld) > rules.min_meld else ()):
            if is_meld(rest := without(meld, [spare]), rules):
                for jokers in range(1 + (rules.joker in hand)):
                    for new in _melds_with(spare, (*naturals, spare), rules, jokers):
                        both = arrange(rest, rules), arrange(new, rules)
                        yield without(new, [spare]), _replaced(table, place, *both)


def joker_swaps(hand: Hand, table: Table, rules: Rules) -> Iterator[Idea]:
    """A card put in a joker's place, and the joker in a new meld or on an old one."""
    for place, meld in enumerate(table):
        for card in dict.fromkeys(_naturals(hand) if rules.joker in meld else ()):
            if is_meld(swapped := (*without(meld, [rules.joker]), card), rules):
                freed = _replaced(table, place, arrange(swapped, rules))
                for skill in (new_melds, lay_offs):
                    for cards, after in skill((*without(hand, [card]), rules.joker), freed, rules):
                        if rules.joker in cards:
                            yield (card, *without(cards, [rules.joker])), after


def gatherings(hand: Hand, table: Table, rules: Rules, deep: bool = False) -> Iterator[Idea]:
    """A new meld with up to two cards that other melds can spare."""
    naturals = _naturals(hand)
    pool = _naturals((*hand, *cards_in(table)))

    def gathered(wanted: Hand, table: Table) -> Iterator[Table]:
        if not wanted:
            yield table
            return
        for place, meld in enumerate(table):
            if wanted[0] in meld and (left := _taken(wanted[0], place, table, rules, deep)):
                yield from gathered(wanted[1:], left)

    for card in dict.fromkeys(naturals):
        for meld in _melds_with(card, pool, rules):
            if 0 < len(wanted := without(meld, naturals)) <= 2:
                for left in gathered(wanted, table):
                    yield without(meld, wanted), (*left, arrange(meld, rules))


def deep_gatherings(hand: Hand, table: Table, rules: Rules) -> Iterator[Idea]:
    """A gathering that may also split a run, or break a meld up and share its cards out."""
    return gatherings(hand, table, rules, deep=True)


def _taken(card: Card, place: int, table: Table, rules: Rules, deep: bool) -> Table | None:
    """The table without this card, if the rest of its meld can be left in melds."""
    meld = table[place]
    at = meld.index(card)
    left, right = meld[:at], meld[at + 1 :]
    if is_meld(left + right, rules):
        return _replaced(table, place, arrange(left + right, rules))
    if not deep:
        return None
    standing = [arrange(part, rules) for part in (left, right) if is_meld(part, rules)]
    after: Table | None = _replaced(table, place, *standing)
    for stray in without(left + right, cards_in(standing)):
        after = after and _added(stray, after, rules)
    return after


def _added(card: Card, table: Table, rules: Rules) -> Table | None:
    for place, meld in enumerate(table):
        first = meld[0]
        is_near = card.rank == first.rank or card.suit == first.suit
        if (is_near or card.is_joker or first.is_joker or CHANGE in meld) and is_meld(
            (*meld, card), rules
        ):
            return _replaced(table, place, arrange((*meld, card), rules))
    return None


def _melds_with(card: Card, cards: Hand, rules: Rules, jokers: int = 0) -> Iterator[Meld]:
    """The shortest melds of these cards that hold this one and so many jokers."""
    filler, present = (rules.joker,) * jokers, set(cards)
    mates = [other for other in cards if other.rank == card.rank]
    mates.remove(card)
    if rules.distinct_suits:
        mates = [other for other in dict.fromkeys(mates) if other != card]
    for some in islice(combinations(in_order(mates), rules.min_meld - 1 - jokers), _MOST_SETS):
        if is_meld(meld := (card, *some, *filler), rules):
            yield meld
    for run in _runs_through(card, rules):
        held = tuple(filter(present.__contains__, run))
        if len(held) + jokers == len(run) and not without(held, cards):  # a loop may need two
            yield held + filler


@lru_cache(maxsize=1024)
def _runs_through(card: Card, rules: Rules) -> tuple[Meld, ...]:
    size = rules.min_meld
    runs = (run_from(card.suit, start, size, rules) for start in reversed(run_starts(size, rules)))
    return tuple(run for run in runs if card in run)


def _naturals(cards: Sequence[Card]) -> Hand:
    return tuple([card for card in cards if not card.is_joker])


def _replaced(table: Table, place: int, *new: Meld) -> Table:
    return table[:place] + new + table[place + 1 :]


SIMPLE: tuple[Skill, ...] = (new_melds, lay_offs, splits, borrowings)  # the plainest first
MIDDLING = (*SIMPLE, gatherings)
DEEP = (*SIMPLE, joker_swaps, deep_gatherings)


def table_seen(position: Position, skills: Sequence[Skill]) -> Table | None:
    """The table after taking the first idea, again and again; None if that is no play."""
    rules, hand = position.rules, position.hand
    table = () if position.must_open else position.table
    if position.must_open and not rules.opening_jokers:
        hand = _naturals(hand)

    def allowed(idea: Idea) -> bool:
        played = len(position.hand) - len(hand) + len(idea[0])
        within_cap = played <= (rules.max_play or played)
        return position.must_open or (within_cap and not misused_meld(position, idea[1]))

    while idea := next(
        (i for skill in skills for i in skill(hand, table, rules) if allowed(i)), None
    ):
        hand, table = without(hand, idea[0]), idea[1]
    if not position.must_open:
        return table if hand != position.hand else None
    return position.table + table if is_opening(table, rules) else None
