"""The most probable reading of a photo that the deck allows, favouring legal melds.

This knows nothing of pictures, and serves for tiles and playing cards alike.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import product

from analyzer.model.cards import Card, Table
from analyzer.model.melds import is_meld
from analyzer.model.rules import Rules
from analyzer.solver.program import Clock, Program

Guess = Mapping[Card, float]  # the chance of each name for one piece

CLEAR = 0.95  # a name this likely is never overruled
_FAINTEST, _FAINTEST_JOKER = 0.01, 0.3  # a joker would complete nearly any meld
# Each is the logarithm of how much more likely it makes a reading.
_MELD, _EXTRA_COPY = 4.0, -6.0
_MOST_READINGS = 256  # of one row
_SCALE = 1000


def settle(rows: Sequence[Sequence[Guess]], rules: Rules) -> Table:
    """A name for each piece. None is added or dropped, since a real table need not be legal."""
    options = [[_options(guess) for guess in row] for row in rows]
    best = tuple(tuple(next(iter(piece)) for piece in row) for row in options)
    if all(len(piece) == 1 for row in options for piece in row):
        return best
    program = Program()
    chosen = [[_choose_one(program, piece) for piece in row] for row in options]
    for row in chosen:
        _favour_melds(program, row, rules)
    _stay_within_the_deck(program, [piece for row in chosen for piece in row], rules)
    if (values := program.maximize(Clock(1.0)).values) is None:
        return best
    return tuple(
        tuple(max(piece, key=lambda card: values[piece[card]]) for piece in row) for row in chosen
    )


def _options(guess: Guess) -> dict[Card, float]:
    likeliest = sorted(guess, key=lambda card: -guess[card])
    count = 1 if guess[likeliest[0]] >= CLEAR else 4
    return {
        card: guess[card]
        for card in likeliest[:count]
        if guess[card] >= (_FAINTEST_JOKER if card.is_joker else _FAINTEST) or card == likeliest[0]
    }


def _choose_one(program: Program, options: Guess) -> dict[Card, int]:
    variables = {card: program.count(1) for card in options}
    program.require(dict.fromkeys(variables.values(), 1), 1, 1)
    for card, variable in variables.items():
        program.gain[variable] = round(_SCALE * math.log(options[card] + 1e-9))
    return variables


def _favour_melds(program: Program, row: list[dict[Card, int]], rules: Rules) -> None:
    if math.prod(map(len, row)) > _MOST_READINGS:
        return
    for cards in product(*row):
        if is_meld(cards, rules):
            program.gain[reading := program.count(1)] = round(_SCALE * _MELD)
            for piece, card in zip(row, cards, strict=True):
                program.require({piece[card]: 1, reading: -1}, low=0)


def _stay_within_the_deck(program: Program, pieces: list[dict[Card, int]], rules: Rules) -> None:
    """A cost and not a ban, since clear pieces may break it: the house rules may be set wrong."""
    copies = Counter(rules.deck)
    for card in dict.fromkeys(card for piece in pieces for card in piece):
        takers = [piece[card] for piece in pieces if card in piece]
        if len(takers) > copies[card]:
            program.gain[extra := program.count(len(takers))] = round(_SCALE * _EXTRA_COPY)
            program.require(dict.fromkeys(takers, 1) | {extra: -1}, high=copies[card])
