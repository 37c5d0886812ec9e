"""What a player is shown of the jokers on the table, where they are bound or special."""

from collections.abc import Sequence
from dataclasses import replace

from analyzer.game.draft import Draft, Layout, Numbers
from analyzer.model.cards import Card
from analyzer.model.jokers import stands_for
from analyzer.model.melds import is_meld, read_meld
from analyzer.model.rules import Rules
from analyzer.rooms.protocol import Joker


def jokers_on(
    cards: Sequence[Card], home: Layout, layout: Layout, rules: Rules
) -> tuple[Joker, ...]:
    if rules.special_jokers:
        return _special_jokers_on(cards, layout, rules)
    if not rules.binds_jokers:
        return ()
    found, draft = [], Draft(rules=rules, opened=True, cards=tuple(cards), home=home, layout=layout)
    for numbers, meld in zip(draft.layout, draft.table, strict=True):
        if rules.joker not in meld or not is_meld(meld, rules):
            continue
        for place, meanings in stands_for(meld, rules).items():
            joker = numbers[place]
            began = next((old for old in draft.home if joker in old), ())
            is_whole = joker in draft.bound_jokers and set(began) <= set(numbers)
            locks = is_whole and rules.joker_moves == "locked"
            found.append(Joker(joker, meanings, locks, _other_end(draft, numbers, place)))
    return tuple(found)


def _special_jokers_on(cards: Sequence[Card], layout: Layout, rules: Rules) -> tuple[Joker, ...]:
    """A double joker stands for both its cards, and a mirror joker for none."""
    found = []
    for numbers in layout:
        reading = read_meld(meld := tuple(cards[number] for number in numbers), rules)
        if reading and reading.spans and reading.cards == meld:
            spans = zip(numbers, meld, reading.spans, strict=True)
            found += [
                Joker(n, span, False, ()) for n, card, span in spans if card.is_joker and span
            ]
    return tuple(found)


def _other_end(draft: Draft, run: Numbers, place: int) -> Numbers:
    if place not in (0, len(run) - 1):
        return ()
    turned = run[1:] + run[:1] if place == 0 else run[-1:] + run[:-1]
    reading = read_meld(faces := draft.faces(turned), draft.rules)
    if not reading or (reading.kind, reading.cards) != ("run", faces) or faces == draft.faces(run):
        return ()
    # Tidying puts back a joker that has yet to be replaced.
    layout = tuple(turned if numbers == run else numbers for numbers in draft.layout)
    return turned if turned in replace(draft, layout=layout).tidied().layout else ()
