"""Four counts in one integer behave as four counts do."""

from itertools import product
from random import Random

import numpy as np

from analyzer.solver.sweep import by_suit
from analyzer.solver.sweep.by_suit import SUITS, count_in, one_in


def packed(counts):
    return sum(count * one_in(suit) for suit, count in enumerate(counts))


def unpacked(counts):
    return [count_in(counts, suit) for suit in range(SUITS)]


def test_each_suit_is_worked_out_by_itself():
    rng = Random(0)
    for _ in range(500):
        some, others = ([rng.randint(-40, 40) for _ in range(SUITS)] for _ in range(2))
        above = by_suit.above_zero(packed(some))
        assert unpacked(above) == [max(count, 0) for count in some]
        assert unpacked(by_suit.any_in(packed(some))) == [count > 0 for count in some]
        assert by_suit.larger(packed(some), packed(others)) == packed(map(max, some, others))
        assert by_suit.smaller(packed(some), packed(others)) == packed(map(min, some, others))
        with np.errstate(over="ignore"):  # as in compiled code
            assert by_suit.total(above) == sum(unpacked(above))


def test_counting_up_meets_every_choice_once():
    fewest, most = [1, 0, 2, 0], [2, 3, 2, 1]
    counts, raised, met = packed(fewest), 1, []
    while raised:
        met.append(tuple(unpacked(counts)))
        rising = by_suit.any_in(packed(most) - counts)
        counts, raised = by_suit.count_up(counts, packed(fewest), rising)
    choices = [range(low, high + 1) for low, high in zip(fewest, most, strict=True)]
    assert sorted(met) == [*product(*choices)]
