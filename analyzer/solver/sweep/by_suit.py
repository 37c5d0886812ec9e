"""A count for each suit, side by side in one integer, so that one sum works on all four.

Such counts are added, subtracted and multiplied by a number like any integer: `have - laid` is
what is left in each suit. A suit's count may go below zero, until `above_zero` is taken.
"""

from typing import TypeAlias

import numpy as np

from analyzer.solver.sweep.jit import compiled

BySuit: TypeAlias = int

SUITS = 4
SUIT_BITS = 12
FULL = (1 << SUIT_BITS) - 1  # all the bits of one suit
EACH: BySuit = 0x001_001_001_001  # one in each suit

_TOP = SUIT_BITS - 1
_TOP_BITS = EACH << _TOP


@compiled
def one_in(suit: int) -> BySuit:
    return 1 << suit * SUIT_BITS


@compiled
def count_in(counts: BySuit, suit: int) -> int:
    """One suit's count. None may be below zero."""
    return counts >> suit * SUIT_BITS & FULL


@compiled
def total(counts: BySuit) -> int:
    """The sum over the suits. None may be below zero."""
    # In this product, the last suit's place gets one copy of each count.
    return count_in(int(np.int64(np.uint64(counts) * np.uint64(EACH))), SUITS - 1)


@compiled
def above_zero(counts: BySuit) -> BySuit:
    """`max(count, 0)` in each suit."""
    raised = counts + _TOP_BITS  # a count below zero borrows its suit's top bit
    tops = raised & _TOP_BITS
    return raised & (tops - (tops >> _TOP))


@compiled
def any_in(counts: BySuit) -> BySuit:
    """One in each suit whose count is above zero."""
    return (counts - EACH + _TOP_BITS) >> _TOP & EACH


@compiled
def larger(counts: BySuit, others: BySuit) -> BySuit:
    return counts + above_zero(others - counts)


@compiled
def smaller(counts: BySuit, others: BySuit) -> BySuit:
    return counts - above_zero(counts - others)


@compiled
def count_up(counts: BySuit, lowest: BySuit, rising: BySuit) -> tuple[BySuit, BySuit]:
    """The next counts, as on an odometer, and one in the suit that went up; 0 at the end.

    The first suit that is `rising` goes up by one, and those before it go back to their `lowest`.
    """
    raised = rising & -rising
    return counts + raised - ((counts - lowest) & (raised - 1)), raised


@compiled
def suits_after(suit: BySuit) -> int:
    """The bits of all the suits after the one that has one here."""
    return -2 * suit
