"""What a player is shown of the jokers on the table, where the rules bind them."""

from collections.abc import Sequence

from analyzer.game.draft import Layout
from analyzer.model.cards import Card
from analyzer.model.jokers import is_locked, stands_for
from analyzer.model.melds import is_meld, read_meld
from analyzer.model.rules import Rules
from analyzer.rooms.protocol import Joker


def jokers_on(
    cards: Sequence[Card], home: Layout, layout: Layout, rules: Rules
) -> tuple[Joker, ...]:
    found = []
    for numbers in layout if rules.binds_jokers else ():
        meld = tuple(cards[number] for number in numbers)
        if rules.joker not in meld or not is_meld(meld, rules):
            continue
        for place, meanings in stands_for(meld, rules).items():
            # One that has left its meld has been replaced, or else the turn cannot end.
            began = next((old for old in home if numbers[place] in old), None)
            locks = began is not None and set(began) <= set(numbers) and is_locked(meld, rules)
            turned = numbers[1:] + numbers[:1] if place == 0 else numbers[-1:] + numbers[:-1]
            reading = read_meld(faces := tuple(cards[number] for number in turned), rules)
            may_turn = reading and (reading.kind, reading.cards) == ("run", faces) and faces != meld
            other_end = turned if may_turn and place in (0, len(meld) - 1) else ()
            found.append(Joker(numbers[place], meanings, locks, other_end))
    return tuple(found)
