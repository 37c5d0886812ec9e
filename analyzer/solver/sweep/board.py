"""The sweep's working memory: the cards as a grid, with a column for each rank.

It is one NumPy record, which compiled functions pass as a bare pointer.
"""

from typing import Any, TypeAlias

import numpy as np

from analyzer.model.cards import JOKER_CODE, MAX_RANKS
from analyzer.solver.sweep.by_suit import SUITS, BySuit, above_zero, one_in
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.marks import LONG_RUN, ROOM, RUN, TAKE

LOW, HIGH_OR_LOW, WRAP = range(3)  # the `ace` rule
COLUMNS = 2 * MAX_RANKS  # room to turn the grid, and to look past its last column
MOST_SEEN = 2120  # states in one column; a power of two would make the columns clash in the cache
MOST_WAITING = 16384
MOST_SEAMS = 128

# The grid's layers. The last four are about melds that stay whole, whose cards are not in `HAVE`.
HAVE = 0  # copies on the table and in the hand
DUE = 1  # copies on the table
IN_RUNS = 2  # copies in whole runs
JOINS = 3  # whole runs that start here, which an open run may join
LEAVES = 4  # whole runs that end just before, and may go on
ROOMS = 5  # whole sets that could take this card
LAYERS = 6

BOARD = np.dtype(
    [
        ("ranks", np.int64),
        ("ace", np.int64),
        ("distinct_suits", np.int64),
        ("opening", np.int64),  # the points to reach, or 0
        ("jokers", np.int64),
        ("naturals", np.int64),  # all the cards in `HAVE`
        ("first_rank", np.int64),  # of column 0
        ("overflowed", np.int64),
        ("steps_left", np.int64),
        ("short_runs", np.int64),  # whole ones, each with room for any spare jokers
        ("long_runs", np.int64),
        ("rooms", np.int64),
        ("unsure", np.int64),  # a spare joker was taken to fit a whole meld, and may not
        ("grid", np.int64, (COLUMNS, LAYERS)),  # by suit
        ("stuck", np.int64, (COLUMNS,)),  # cards from this column on that need a joker
        # The ways for each suit's runs to cross the cut, and the one being tried.
        ("seam_count", np.int64, (SUITS,)),
        ("seam", np.int64, (SUITS,)),
        ("settled", np.int64),  # the last suit whose seam is chosen
        ("choosing", np.int64),  # the first whose seam is open, or SUITS
        ("first_runs", np.int64),  # of the sweep with these seams
        ("open_suits", np.int64),  # one in each whose seam is open
        ("seams", np.int64, (SUITS, MOST_SEAMS)),
        # States to visit and states visited. `step.py` says what a note holds.
        ("waiting_count", np.int64),
        ("seen_count", np.int64, (MAX_RANKS,)),
        ("waiting", np.int64, (MOST_WAITING,)),
        ("waiting_note", np.int64, (MOST_WAITING,)),
        ("seen", np.int64, (MAX_RANKS, MOST_SEEN)),
        ("missing", np.int8, (MAX_RANKS, MOST_SEEN)),
    ],
    align=True,
)
Board: TypeAlias = Any  # a record of BOARD


@compiled
def lay_out(board: Board, table: bytes, hand: bytes) -> bool:
    """Count the cards into the grid, the ace first. False if a mark takes one that is not there."""
    ranks = board.ranks
    for column in range(ranks + 2):
        for layer in range(LAYERS):
            board.grid[column, layer] = 0
    board.jokers = board.naturals = board.overflowed = board.unsure = 0
    board.short_runs = board.long_runs = board.rooms = 0
    board.first_rank = 1
    place = 0
    while place < len(table):
        mark = table[place]
        if mark <= JOKER_CODE:
            add_card(board, mark, 1, 1)
            place += 1
            continue
        code = table[place + 1]
        if mark == TAKE:
            if not add_card(board, code, -1, -1):
                return False
        elif mark == ROOM:
            board.grid[code % MAX_RANKS, ROOMS] += one_in(code // MAX_RANKS)
            board.rooms += 1
        else:
            add_whole_run(board, one_in(code // MAX_RANKS), code % MAX_RANKS, table[place + 2])
            board.short_runs += mark == RUN
            board.long_runs += mark == LONG_RUN
            place += 1
        place += 2
    for place in range(len(hand)):
        add_card(board, hand[place], 1, 0)
    return True


@compiled
def add_card(board: Board, code: int, have: int, due: int) -> bool:
    if code == JOKER_CODE:
        board.jokers += have
        return bool(board.jokers >= 0)
    column, card = code % MAX_RANKS, one_in(code // MAX_RANKS)
    board.grid[column, HAVE] += have * card
    board.grid[column, DUE] += due * card
    board.naturals += have
    return not above_zero(-board.grid[column, DUE])


@compiled
def add_whole_run(board: Board, run: BySuit, column: int, length: int) -> None:
    ranks = board.ranks
    if column > 0 or board.ace == WRAP:
        board.grid[column, JOINS] += run
    if board.ace == WRAP or column + length < ranks + (board.ace == HIGH_OR_LOW):
        board.grid[(column + length) % ranks, LEAVES] += run
    for place in range(column, column + length):
        board.grid[place % ranks, IN_RUNS] += run


@compiled
def copies_at(board: Board, column: int) -> BySuit:
    """The copies in a column that may lie past either end, if runs can go there."""
    if column < 0 or column >= board.ranks:
        if board.ace == LOW or (board.ace == HIGH_OR_LOW and column != board.ranks):
            return 0
        column += board.ranks if column < 0 else -board.ranks
    return int(board.grid[column, HAVE] + board.grid[column, IN_RUNS])


@compiled
def start_at(board: Board, first: int) -> None:
    """Turn the grid so that this column comes first."""
    board.first_rank = first + 1
    for layer in range(LAYERS):
        for column in range(first):
            board.grid[board.ranks + column, layer] = board.grid[column, layer]
        for column in range(board.ranks):
            board.grid[column, layer] = board.grid[first + column, layer]
