"""The sweep's state between two ranks, packed in one integer. docs/sweep.md explains it.

Every field is a count of which less is better, with a spare bit above it. So one subtraction
compares all the fields of two states at once.
"""

from analyzer.solver.sweep.by_suit import EACH, BySuit
from analyzer.solver.sweep.jit import compiled

MOST_RUNS = 7  # through one card's place; the most that a field holds

# Twelve bits for each suit, then:
CRAMPED = 1 << 48  # no run so far; and if there is just one joker, no set with room for it
JOKERS_AT = 50  # jokers used
KEPT_AT = 54  # hand cards left out
MOST_KEPT = 255

RUN_FIELDS = CRAMPED - 1
_FIELD = MOST_RUNS * EACH
SPARE_BITS = 0x8888_8888_8888 | CRAMPED << 1 | 8 << JOKERS_AT | (MOST_KEPT + 1) << KEPT_AT


@compiled
def pack_runs(singles: BySuit, short: BySuit, runs: BySuit) -> int:
    """The open runs: those of one card, those of one or two, and all of them."""
    return singles | short << 4 | (_FIELD - runs) << 8


@compiled
def unpack_runs(state: int) -> tuple[BySuit, BySuit, BySuit]:
    return state & _FIELD, state >> 4 & _FIELD, ~state >> 8 & _FIELD


@compiled
def jokers_used(state: int) -> int:
    return state >> JOKERS_AT & 7


@compiled
def cards_kept(state: int) -> int:
    return state >> KEPT_AT


@compiled
def dominates(state: int, other: int) -> bool:
    """Whether `state` is at least as good in every field."""
    return ((other | SPARE_BITS) - state) & SPARE_BITS == SPARE_BITS
