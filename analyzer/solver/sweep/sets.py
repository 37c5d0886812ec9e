"""The sets in one column. `rooms` are the whole sets there, by the suit that each could take."""

from analyzer.solver.sweep.board import HAVE, ROOMS, Board
from analyzer.solver.sweep.by_suit import EACH, SUITS, BySuit, above_zero, any_in, total
from analyzer.solver.sweep.jit import compiled


@compiled
def in_a_set(board: Board, column: int) -> int:
    """How many cards a set of this rank could have."""
    have = board.grid[column, HAVE]
    return total((any_in(have) if board.distinct_suits else have) + 3 * board.grid[column, ROOMS])


@compiled
def places(board: Board, sets: int, rooms: BySuit) -> BySuit:
    """The most cards of each suit that so many sets and the whole ones could hold."""
    return sets * EACH + rooms if board.distinct_suits else (sets * SUITS + total(rooms)) * EACH


@compiled
def left_over(board: Board, cards: BySuit, sets: int, rooms: BySuit) -> int:
    """How many of these cards find no place in so many sets, nor in the whole ones."""
    if board.distinct_suits:
        return total(above_zero(cards - rooms - sets * EACH))
    return max(total(cards) - total(rooms) - sets * SUITS, 0)


@compiled
def held_by(board: Board, cards: BySuit, sets: int) -> int:
    """How many of these cards so many sets can hold."""
    return total(cards) - left_over(board, cards, sets, 0) if sets else 0
