"""Finishing touches on a solution: what is equal to the solver is not equal to a player.

Nothing here changes the cards played, gives up a meld that the solver kept, or moves a joker
against the rules.
"""

from collections.abc import Callable
from dataclasses import dataclass

from analyzer.model.cards import Card, Meld, Table, without
from analyzer.model.melds import arrange, is_meld, readings
from analyzer.model.rules import Rules
from analyzer.solver.layout import Laid
from analyzer.solver.play import keeps
from analyzer.solver.sweep.marks import codes

Allowed = Callable[[list[Meld]], bool]  # whether the rules for table jokers allow this table


@dataclass(eq=False)
class _Place:
    cards: Meld
    home: int | None  # the old meld that it is, or is mostly what is left of
    kept: bool


_Change = Callable[[dict[_Place, Meld]], bool]  # makes a change if it may, and says if it did


def tidy(laid: list[Laid], old_melds: Table, rules: Rules, allowed: Allowed | None = None) -> Table:
    """The melds in the old table's order, with no card moved and no meld cut without need."""
    kept = {old for _, old in laid}
    broken = {index: meld for index, meld in enumerate(old_melds) if index not in kept}
    places = [
        _Place(cards, _home_of(cards, broken) if old is None else old, old is not None)
        for cards, old in laid
    ]

    def change(melds: dict[_Place, Meld]) -> bool:
        for place, cards in melds.items():
            # A run of more than a lap can give up a card from either end, and so cut its old meld.
            own = old_melds[place.home] if place.kept and place.home is not None else ()
            if own and cards and not keeps(cards, own, rules):
                return False
        at_risk = allowed and any(rules.joker in meld for meld in melds.values())
        if allowed and at_risk and not allowed([melds.get(p, p.cards) for p in places]):
            return False
        for place, cards in melds.items():
            place.cards = cards
        return True

    while _put_a_card_back(places, old_melds, rules, change) or _join_two(places, rules, change):
        pass
    places.sort(key=lambda p: (p.home is None, p.home, b"" if p.kept else codes(p.cards)))
    for place in places:
        if place.home is not None and rules.joker in place.cards:
            at_rest = _with_jokers_at_rest(place.cards, old_melds[place.home], rules)
            if at_rest != place.cards:
                change({place: at_rest})
    return tuple([place.cards for place in places])


def _home_of(cards: Meld, broken: dict[int, Meld]) -> int | None:
    own = set(cards)
    near = ((index, meld) for index, meld in broken.items() if not own.isdisjoint(meld))
    strangers = {index: len(without(cards, meld)) for index, meld in near}
    home = min(strangers, key=strangers.__getitem__, default=None)
    return home if home is not None and len(cards) - strangers[home] >= 2 else None


def _put_a_card_back(places: list[_Place], old_melds: Table, rules: Rules, change: _Change) -> bool:
    """Return a card to what is left of its meld, if need be in exchange for a stranger."""

    def strangers(place: _Place) -> tuple[Card, ...]:
        return place.cards if place.home is None else without(place.cards, old_melds[place.home])

    for place in places:
        if place.kept or place.home is None:
            continue
        for card in without(old_melds[place.home], place.cards):
            for other in places:
                if other is place or card not in other.cards or card not in strangers(other):
                    continue
                for given in [(), *((stranger,) for stranger in strangers(place))]:
                    mine = _swapped(place.cards, given, (card,))
                    theirs = _swapped(other.cards, (card,), given)
                    if (
                        is_meld(theirs, rules)
                        and is_meld(mine, rules)
                        and change({place: arrange(mine, rules), other: arrange(theirs, rules)})
                    ):
                        return True
    return False


def _swapped(cards: Meld, leaving: Meld, coming: Meld) -> Meld:
    at = cards.index(leaving[0]) if leaving else len(cards)
    return cards[:at] + coming + cards[at + len(leaving) :]


def _join_two(places: list[_Place], rules: Rules, change: _Change) -> bool:
    """Join the pieces of one old meld, or else a new meld to any other."""
    able = places
    if 2 * rules.min_meld > rules.suits:  # then no two sets make one
        able = [place for place in places if not 0 < place.cards[0].rank == place.cards[1].rank]
    new = [place for place in able if not place.kept]
    pairs = [
        (first, second)
        for first in able
        for second in (new if first.kept else able)
        if first is not second
        and (first.home == second.home or first.home is None or second.home is None)
        and _may_follow(first.cards[-1], second.cards[0], rules)
    ]
    pairs.sort(key=lambda pair: pair[0].home is None or pair[0].home != pair[1].home)
    for first, second in pairs:
        joined = first.cards + second.cards
        if not is_meld(joined, rules):
            continue
        arranged = arrange(joined, rules)
        turned = len(joined) >= rules.ranks and arranged != joined  # which may cut a kept run
        if not turned and change({first: arranged, second: ()}):
            first.kept = first.kept or second.kept
            first.home = second.home if first.home is None else first.home
            places[:] = [place for place in places if place is not second]
            return True
    return False


def _may_follow(card: Card, following: Card, rules: Rules) -> bool:
    if card.is_joker or following.is_joker:
        return True
    if card.rank == following.rank:
        return 2 * rules.min_meld <= rules.suits
    return card.suit == following.suit and card.rank % rules.ranks + 1 == following.rank


def _with_jokers_at_rest(cards: Meld, old: Meld, rules: Rules) -> Meld:
    """The order in which the old meld's jokers stay where they were, if there is one.

    If the whole meld is there and its joker must move, that goes after the run and not before it.
    """
    if cards == old or rules.joker not in old:
        return cards
    if len(cards) == len(old) and not without(cards, old):
        return old
    orders = [cards, *(reading.cards for reading in readings(cards, rules))]
    at_rest = (o for o in orders for at in range(len(o)) if o[at : at + len(old)] == old)
    after = (*cards[1:], rules.joker)
    return next(at_rest, after if after in orders and not without(old, cards) else cards)
