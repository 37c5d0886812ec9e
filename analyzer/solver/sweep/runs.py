"""The runs in one column: how many cards they can take, and what follows from each number.

`laid` is always the cards and jokers of each suit that go to runs there. They feed the short runs,
then the complete ones, and any more start new runs.
"""

from typing import NamedTuple

from analyzer.solver.sweep.board import HAVE, JOINS, LEAVES, Board
from analyzer.solver.sweep.by_suit import EACH, BySuit, above_zero, any_in, larger, smaller, total
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.state import pack_runs, unpack_runs


class Runs(NamedTuple):
    """The open runs of a state, as they meet a column."""

    singles: BySuit
    open_runs: BySuit  # all that may go on
    unjoined: BySuit  # those that join no whole run here, and so can take a card
    unjoined_short: BySuit  # the short ones among them, which must
    unjoined_singles: BySuit  # those of one card, which need the next column too
    owed: int  # jokers that those singles need in the next column, whatever is laid
    have: BySuit  # the column's copies; each one laid beyond these is a joker
    free_next: BySuit  # each one laid beyond these needs a joker in the next column
    free_later: BySuit  # likewise in the column after that
    free: BySuit  # the most that can be laid with no joker for them in any of the three
    most: BySuit  # the most that it is of any use to lay
    can_go_on: BySuit  # the most complete runs that could use the next column


@compiled
def runs_at(board: Board, column: int, state: int, jokers: int) -> Runs:
    """The state's runs in this column, with so many jokers not yet used."""
    singles, short, open_runs = unpack_runs(state)
    open_runs += board.grid[column, LEAVES]
    have, joins = board.grid[column, HAVE], board.grid[column, JOINS]
    next_joins = board.grid[column + 1, JOINS]
    next_have = board.grid[column + 1, HAVE] + next_joins
    later_have = board.grid[column + 2, HAVE] + board.grid[column + 2, JOINS] + next_joins
    unjoined_singles = above_zero(singles - joins) if joins else singles
    gaps = above_zero(unjoined_singles - next_have)
    free_next, free_later = open_runs - singles + next_have + gaps, open_runs + later_have
    free = smaller(have, smaller(free_next, free_later))
    if not jokers:
        most, can_go_on = free, next_have
    elif board.opening:  # a joker's place sets its points, so it may go anywhere
        most, can_go_on = free + jokers * EACH, next_have + jokers * EACH
    else:  # a joker only ever finishes a short run or bridges one gap
        most = smaller(larger(have, open_runs), free + jokers * EACH)
        can_go_on = larger(next_have, later_have)
    return Runs(
        singles=singles,
        open_runs=open_runs,
        unjoined_singles=unjoined_singles,
        unjoined_short=above_zero(short - joins) if joins else short,
        unjoined=open_runs - joins,
        owed=total(gaps),
        have=have,
        free_next=free_next,
        free_later=free_later,
        free=free,
        most=most,
        can_go_on=can_go_on,
    )


@compiled
def jokers_for(runs: Runs, laid: BySuit) -> tuple[BySuit, int]:
    """The jokers among what is laid; and their number with those that the new runs are owed."""
    if not any_in(laid - runs.free):
        return 0, 0
    wild = above_zero(laid - runs.have)
    owed = above_zero(laid - runs.free_next) + above_zero(laid - runs.free_later)
    return wild, total(wild + owed)


@compiled
def runs_after(runs: Runs, laid: BySuit) -> int:
    """The runs that are open after the column, as a state packs them."""
    short = larger(runs.unjoined_singles, laid - runs.open_runs + runs.singles)
    going_on = larger(short, smaller(laid, runs.can_go_on))
    return pack_runs(above_zero(laid - runs.open_runs), short, going_on)
