"""Which cards of a new table are the very ones that the rules held in place.

Copies look alike, but a bound joker may only go where it stands for the same card, and a locked
meld must travel whole. Marking those cards on both tables makes the matching respect that.
"""

from collections.abc import Iterator, Sequence

from analyzer.model.cards import Card, Meld, Table, without
from analyzer.model.jokers import Way, is_locked, stands_for
from analyzer.model.rules import Rules

Place = tuple[int, int]  # a meld of the new table, and a place in it
Tie = dict[int, Place]  # by a card's place in its old meld


def ties(ways: Sequence[Way], whole: Table, table: Table, rules: Rules) -> list[Tie] | None:
    """A tie for each way that a joker's meld is read, then for each meld that stays `whole`."""
    options = [list(_ties_of_way(way, table, rules)) for way in ways]
    options += [list(_ties_of_meld(meld, table)) for meld in whole]
    return _choose(options, set())


def _choose(options: list[list[Tie]], taken: set[Place]) -> list[Tie] | None:
    if not options:
        return []
    for tie in options[0]:
        places = set(tie.values())
        rest = None if taken & places else _choose(options[1:], taken | places)
        if rest is not None:
            return [tie, *rest]
    return None


def _ties_of_meld(meld: Meld, table: Table) -> Iterator[Tie]:
    """Each way for it to lie whole in a new meld, the smallest first."""
    for index in sorted(range(len(table)), key=lambda index: len(table[index])):
        new = table[index]
        if without(meld, new):
            continue
        rows = [at for at in range(len(new)) if new[at : at + len(meld)] == meld]
        yield from ({place: (index, at + place) for place in range(len(meld))} for at in rows)
        left: list[Card | None] = list(new)
        tie = {}
        for place, card in enumerate(meld):
            tie[place] = index, left.index(card)
            left[tie[place][1]] = None
        yield tie


def _ties_of_way(way: Way, table: Table, rules: Rules) -> Iterator[Tie]:
    jokers = [place for place, card in enumerate(way.cards) if card.is_joker]
    meanings = {
        (index, at): cards
        for index, meld in enumerate(table)
        if rules.joker in meld
        for at, cards in stands_for(meld, rules).items()
    }
    for tie in _ties_of_meld(way.cards, table) if jokers else ():
        if all(way.stands_for[place] in meanings[tie[place]] for place in jokers):
            yield tie if is_locked(way.cards, rules) else {place: tie[place] for place in jokers}
    if is_locked(way.cards, rules):
        return
    found: list[Tie] = [{}]
    for place in jokers:
        spots = [spot for spot, cards in meanings.items() if way.stands_for[place] in cards]
        found = [tie | {place: spot} for tie in found for spot in spots if spot not in tie.values()]
    yield from found


def marked(card: Card, mark: int) -> Card:
    """A card that plays as this one does, but equals only those with the same mark."""
    twin = str.__new__(Card, f"{card}#{mark}")
    for name in Card.__slots__:
        str.__setattr__(twin, name, getattr(card, name))
    return twin
