"""The cards and jokers of the best play so far, as the sweep's notes tell them."""

from typing import Any, TypeAlias

import numpy as np

from analyzer.model.cards import MAX_RANKS
from analyzer.solver.sweep.board import DUE, HAVE, ROOMS, WRAP, Board
from analyzer.solver.sweep.by_suit import SUITS, count_in
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.marks import MOST_CARDS
from analyzer.solver.sweep.state import MOST_RUNS, unpack_runs
from analyzer.solver.sweep.step import RUNS_AT, SETS_AT, rank_of

BEST = np.dtype(  # see `marks.Tidy`
    [
        ("chosen", np.int64),
        ("played_count", np.int64),
        ("meanings_count", np.int64),
        ("played", np.uint8, (MOST_CARDS,)),
        ("meanings", np.uint8, (MOST_RUNS,)),
    ],
    align=True,
)
Best: TypeAlias = Any  # a record of BEST


@compiled
def in_hand(board: Board, column: int, suit: int) -> int:
    return count_in(board.grid[column, HAVE] - board.grid[column, DUE], suit)


@compiled
def code_at(board: Board, column: int, suit: int) -> int:
    return suit * MAX_RANKS + rank_of(board, column) - 1


@compiled
def note_jokers(board: Board, best: Best, column: int, suit: int, jokers: int) -> None:
    for _ in range(jokers):
        best.meanings[best.meanings_count] = code_at(board, column, suit)
        best.meanings_count += 1


@compiled
def note_last_jokers(board: Board, best: Best, state: int) -> None:
    """A run that is still short after the last column has jokers before it."""
    singles, short, _ = unpack_runs(state)
    for suit in range(0 if board.ace == WRAP else SUITS):
        note_jokers(board, best, board.ranks - 2, suit, count_in(singles, suit))
        note_jokers(board, best, board.ranks - 3, suit, count_in(short, suit))


@compiled
def left_by_runs(board: Board, column: int, suit: int, note: int) -> int:
    """The copies that did not go to runs. Below zero, so many jokers went in their place."""
    return count_in(board.grid[column, HAVE], suit) - count_in(note >> RUNS_AT, suit)


@compiled
def note_column(board: Board, best: Best, column: int, note: int, kept: int) -> None:
    """The note has the cards of each suit that went to runs, and the number of sets."""
    sets = note >> SETS_AT & 255
    lacking = 3 * sets
    for suit in range(SUITS):
        left = left_by_runs(board, column, suit, note)
        note_jokers(board, best, column, suit, -left)
        left = max(left, 0)
        if board.distinct_suits:
            lacking -= min(left, sets)
            unplayed = max(left - sets - count_in(board.grid[column, ROOMS], suit), 0)
        else:
            lacking -= left
            unplayed = min(left, in_hand(board, column, suit), kept)
        kept -= unplayed
        for _ in range(in_hand(board, column, suit) - unplayed):
            best.played[best.played_count] = code_at(board, column, suit)
            best.played_count += 1
    for suit in range(SUITS):
        left = max(left_by_runs(board, column, suit, note), 0)
        wild = min(lacking, max(sets - left, 0)) if board.distinct_suits else lacking
        note_jokers(board, best, column, suit, wild)
        lacking -= max(wild, 0)
