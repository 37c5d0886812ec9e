"""Table jokers under `replace` and `locked`: what they stand for, and what frees them."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from analyzer.model.cards import Card, Meld, Table, cards_in, in_order, without
from analyzer.model.melds import arrange, is_set
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts


class Way(NamedTuple):
    """One reading of a table meld, with some of its jokers replaced."""

    cards: Meld  # the meld after that
    stands_for: Meld  # the same, with each joker left as its meaning
    replaced: tuple[tuple[int, Card], ...] = ()  # a joker's place, and a card put there

    @property
    def needs(self) -> Meld:
        return tuple([card for _, card in self.replaced])

    @property
    def freed(self) -> int:
        return len({place for place, _ in self.replaced})

    @property
    def bound(self) -> Meld:
        """What the jokers that are left stand for."""
        return _of_jokers(self.cards, self.stands_for)


class Replacement(NamedTuple):
    """A card put in a joker's place. Under `replace_both_suits` two may share one place."""

    meld: int  # in the position's table
    place: int  # of the joker in that meld
    card: Card
    source: int | None  # the one of the position's entries that it comes from; None for the hand


def bound_melds(table: Sequence[Meld], rules: Rules) -> Table:
    """The melds whose jokers the rules bind."""
    if not rules.binds_jokers:
        return ()
    joker = rules.joker
    return tuple([meld for meld in table if joker in meld])


def is_locked(meld: Meld, rules: Rules) -> bool:
    """Whether a meld that lay on the table as the turn began must stay together."""
    return rules.joker_moves == "locked" and rules.joker in meld


def meanings(meld: Meld, rules: Rules) -> list[Meld]:
    """Each reading of a meld in the order in which it lies, with its jokers as their meanings."""
    found = [*_as_a_run(meld, rules), *_as_a_set(meld, rules)]
    if not found and (arranged := arrange(meld, rules)) != meld:
        return meanings(arranged, rules)
    return found


def stands_for(meld: Meld, rules: Rules) -> dict[int, Meld]:
    """For the place of each joker in a meld, every card that it may be read as."""
    places = [place for place, card in enumerate(meld) if card.is_joker]
    laid = arrange(meld, rules)
    cards: list[set[Card]] = [set() for _ in places]
    for reading in meanings(laid, rules):
        own = _of_jokers(laid, reading)
        for possible, card in zip(cards, own, strict=True):
            possible.update(own if is_set(reading) else [card])
    return dict(zip(places, map(in_order, cards), strict=True))


def _as_a_run(meld: Meld, rules: Rules) -> Iterator[Meld]:
    first = next((place for place, card in enumerate(meld) if not card.is_joker), None)
    starts = run_starts(len(meld), rules)
    if first is None:
        yield from (run_from(s, at, len(meld), rules) for s in range(rules.suits) for at in starts)
    elif (start := (meld[first].rank - first - 1) % rules.ranks + 1) in starts:
        run = run_from(meld[first].suit, start, len(meld), rules)
        if all(card.is_joker or card == meant for card, meant in zip(meld, run, strict=True)):
            yield run


def _as_a_set(meld: Meld, rules: Rules) -> Iterator[Meld]:
    naturals = [card for card in meld if not card.is_joker]
    ranks, jokers = {card.rank for card in naturals}, len(meld) - len(naturals)
    repeats = rules.distinct_suits and len(set(naturals)) < len(naturals)
    if len(meld) > rules.suits or len(ranks) > 1 or repeats:
        return
    choose = combinations if rules.distinct_suits else combinations_with_replacement
    for rank in ranks or range(1, rules.ranks + 1):
        faces = rules.faces[rank - 1 :: rules.ranks]
        for chosen in choose(without(faces, naturals if rules.distinct_suits else ()), jokers):
            spare = iter(chosen)
            yield tuple([next(spare) if card.is_joker else card for card in meld])


def _of_jokers(meld: Meld, reading: Meld) -> Meld:
    return tuple([meant for card, meant in zip(meld, reading, strict=True) if card.is_joker])


def spare_cards(table: Sequence[Meld], rules: Rules) -> Meld:
    """The cards of a table that may replace its jokers."""
    if rules.replace_from == "hand":
        return ()
    joker = rules.joker
    return tuple(cards_in(meld for meld in table if joker not in meld))


def ways_to_start(meld: Meld, at_hand: Sequence[Card], rules: Rules) -> list[Way]:
    """Each reading and choice of jokers to replace with these cards, fewest replaced first."""
    meld = arrange(meld, rules)
    places = [place for place, card in enumerate(meld) if card.is_joker]
    ways = []
    for reading in meanings(meld, rules):
        ways.append(Way(meld, reading))
        if rules.replace_both_suits and len(meld) == 3 and len(places) == 1 and is_set(reading):
            continue
        able = [place for place in places if reading[place] in at_hand]
        for count in range(1, len(able) + 1):
            for chosen in combinations(able, count):
                cards = tuple([reading[at] if at in chosen else c for at, c in enumerate(meld)])
                ways.append(Way(cards, reading, tuple([(at, reading[at]) for at in chosen])))
    for pair in combinations(both_suits(meld, rules), 2):
        cards = in_order([*without(meld, [rules.joker]), *pair])
        ways.append(Way(cards, cards, tuple([(places[0], card) for card in pair])))
    possible = [way for way in ways if not way.replaced or not without(way.needs, at_hand)]
    return sorted(possible, key=lambda way: len(way.replaced))


def both_suits(meld: Meld, rules: Rules) -> Meld:
    """The missing suits, if it takes two of them to replace this meld's joker."""
    if not rules.replace_both_suits or len(meld) != 3 or meld.count(rules.joker) != 1:
        return ()
    first, second = without(meld, [rules.joker])
    faces = rules.faces[first.rank - 1 :: rules.ranks]
    return without(faces, meld) if first.rank == second.rank and any(_as_a_set(meld, rules)) else ()


def explain_play(
    melds: Table, at_hand: Sequence[Card], table: Sequence[Meld], rules: Rules, whole: Table = ()
) -> tuple[Way, ...] | None:
    """A way for each of these bound melds that leads to the table; None if there is none.

    The old melds in `whole` must each lie in one meld, and use no card of another that is locked.
    """
    after = [arrange(meld, rules) for meld in (table if whole else bound_melds(table, rules))]
    readings = [[Way(meld, reading) for reading in meanings(meld, rules)] for meld in after]
    endings = list(product(*readings))
    standing = {
        some
        for ending in endings
        for cards in [in_order(cards_in(way.bound for way in ending))]
        for count in range(len(cards) + 1)
        for some in combinations(cards, count)
    }
    starts = product(*(ways_to_start(meld, at_hand, rules) for meld in melds))
    for start in sorted(starts, key=lambda ways: sum(len(way.replaced) for way in ways)):
        if in_order(cards_in(way.bound for way in start)) not in standing:
            continue
        if without(cards_in(way.needs for way in start), at_hand):
            continue
        locked = [way for way in start if is_locked(way.cards, rules)]
        if not locked:
            return start
        others = list(whole)
        for meld, way in zip(melds, start, strict=True):
            if meld in others and way in locked:
                others.remove(meld)
        if any(_hold_all(ending, locked, others, frozenset()) for ending in endings):
            return start
    return None


def _hold_all(
    melds: Sequence[Way], locked: list[Way], others: list[Meld], taken: frozenset[tuple[int, int]]
) -> bool:
    """Whether each locked meld lies whole in one of these, on places of its own.

    The `others` must then find their cards among the places that are left.
    """
    if not (locked or others):
        return True
    if not locked:
        left = [
            tuple(card for place, card in enumerate(meld.cards) if (number, place) not in taken)
            for number, meld in enumerate(melds)
        ]
        return _have_cards_for(left, others)
    for number, meld in enumerate(melds):
        for places in _places_of(locked[0], meld):
            mine = {(number, place) for place in places}
            if not mine & taken and _hold_all(melds, locked[1:], others, taken | mine):
                return True
    return False


def _have_cards_for(left: list[Meld], melds: list[Meld]) -> bool:
    """Whether each meld's cards are in one of these heaps, with no card used twice."""
    return not melds or any(
        _have_cards_for([*left[:at], without(cards, melds[0]), *left[at + 1 :]], melds[1:])
        for at, cards in enumerate(left)
        if not without(melds[0], cards)
    )


def _places_of(part: Way, whole: Way) -> Iterator[Sequence[int]]:
    if is_set(part.stands_for) != is_set(whole.stands_for):
        return
    wanted, laid = (list(zip(way.cards, way.stands_for, strict=True)) for way in (part, whole))
    if is_set(part.stands_for):
        for places in combinations(range(len(laid)), len(wanted)):
            if sorted(laid[place] for place in places) == sorted(wanted):
                yield places
    else:
        for at in range(len(laid)):
            if laid[at : at + len(wanted)] == wanted:
                yield range(at, at + len(wanted))


def cards_to_replace_with(position: Position, table: Sequence[Meld]) -> Meld:
    """What could have replaced a joker in the turn that led to this table."""
    if not position.may_manipulate:
        return ()
    played = without(cards_in(table), cards_in(position.entries))
    return played + spare_cards(position.entries, position.rules)


def replacements(
    position: Position, table: Sequence[Meld], ways: Sequence[Way]
) -> tuple[Replacement, ...]:
    """The replacements in the ways that `explain_play` gave for this play.

    A card comes from the hand if it can, and else from a meld that the play changes anyway.
    """
    rules, entries = position.rules, position.entries
    if not ways:
        return ()
    left: dict[int | None, Meld] = {None: without(cards_in(table), cards_in(entries))}
    for number in sorted(range(len(entries)), key=lambda number: entries[number] in table):
        left[number] = spare_cards([entries[number]], rules)
    found = []
    numbers = [number for number, meld in enumerate(position.table) if rules.joker in meld]
    for number, way in zip(numbers, ways, strict=True):
        for place, card in way.replaced:
            source = next(source for source, cards in left.items() if card in cards)
            left[source] = without(left[source], [card])
            found.append(Replacement(number, place, card, source))
    return tuple(found)


def misused_meld(position: Position, table: Sequence[Meld]) -> Meld | None:
    """The position's meld whose joker this table moves against the rules, if there is one."""
    rules = position.rules
    if not (melds := bound_melds(position.table, rules)):
        return None
    at_hand = cards_to_replace_with(position, table)
    if explain_play(melds, at_hand, table, rules) is not None:
        return None
    # One that is gone from the table is to blame before one that only shares its meaning.
    suspects = tuple(sorted(melds, key=lambda meld: meld not in table))
    return next(
        suspects[count]
        for count in range(len(suspects))
        if explain_play(suspects[: count + 1], at_hand, table, rules) is None
    )
