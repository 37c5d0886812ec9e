"""The sweep's working memory: the cards as a grid, with a column for each rank.

It is one NumPy record, which compiled functions pass as a bare pointer.
"""

from typing import Any, TypeAlias

import numpy as np

from analyzer.model.cards import JOKER_CODE, MAX_RANKS
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.marks import LONG_RUN, ROOM, RUN, TAKE
from analyzer.solver.sweep.state import MOST_KEPT, MOST_RUNS, SUITS

LOW, HIGH_OR_LOW, WRAP = range(3)  # the `ace` rule
COLUMNS = 2 * MAX_RANKS  # room to turn the grid, and to look past its last column
MOST_SEEN = 2120  # states in one column; a power of two would make the columns clash in the cache
MOST_WAITING = 16384
MOST_SEAMS = 128

# The grid's layers. The last four are about melds that stay whole, whose cards are not in `HAVE`.
HAVE = 0  # copies on the table and in the hand
DUE = 1  # copies on the table
NEAR = 2  # those in `HAVE` and those in whole runs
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
        ("grid", np.int8, (COLUMNS, LAYERS, SUITS)),
        ("stuck", np.int64, (COLUMNS,)),  # cards from this column on that need a joker
        # The ways for each suit's runs to cross the cut, and the one being tried.
        ("seam_count", np.int64, (SUITS,)),
        ("seam", np.int64, (SUITS,)),
        ("settled", np.int64),  # the last suit whose seam is chosen
        ("choosing", np.int64),  # the first whose seam is open, or SUITS
        ("seams", np.int64, (SUITS, MOST_SEAMS)),
        # The ways for each suit to serve its runs in the current column.
        ("way_count", np.int64, (SUITS,)),
        ("way_state", np.int64, (SUITS, 8)),
        ("way_tally", np.int64, (SUITS, 8)),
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
            for suit in range(SUITS):
                board.grid[column, layer, suit] = 0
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
            board.grid[code % MAX_RANKS, ROOMS, code // MAX_RANKS] += 1
            board.rooms += 1
        else:
            add_whole_run(board, code // MAX_RANKS, code % MAX_RANKS, table[place + 2])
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
    column, suit = code % MAX_RANKS, code // MAX_RANKS
    board.grid[column, HAVE, suit] += have
    board.grid[column, NEAR, suit] += have
    board.grid[column, DUE, suit] += due
    board.naturals += have
    return bool(board.grid[column, DUE, suit] >= 0)


@compiled
def add_whole_run(board: Board, suit: int, column: int, length: int) -> None:
    ranks = board.ranks
    board.grid[column, JOINS, suit] += column > 0 or board.ace == WRAP
    if board.ace == WRAP or column + length < ranks + (board.ace == HIGH_OR_LOW):
        board.grid[(column + length) % ranks, LEAVES, suit] += 1
    for place in range(column, column + length):
        board.grid[place % ranks, NEAR, suit] += 1


@compiled
def copies_at(board: Board, column: int, suit: int) -> int:
    """The copies in a column that may lie past either end, if runs can go there."""
    if column < 0 or column >= board.ranks:
        if board.ace == LOW or (board.ace == HIGH_OR_LOW and column != board.ranks):
            return 0
        column += board.ranks if column < 0 else -board.ranks
    return int(board.grid[column, NEAR, suit])


@compiled
def in_a_set(board: Board, column: int) -> int:
    """How many cards a set of this rank could have."""
    cards = 0
    for suit in range(SUITS):
        copies = board.grid[column, HAVE, suit]
        cards += (copies > 0 if board.distinct_suits else copies) + 3 * board.grid[
            column, ROOMS, suit
        ]
    return cards


@compiled
def has_partners(board: Board, column: int, suit: int, jokers: int) -> bool:
    """Whether any meld with so many jokers could hold this card."""
    wanted = 3 - jokers
    if in_a_set(board, column) >= wanted or (column == 0 and board.ace == HIGH_OR_LOW):
        return True
    in_run = 0  # a bit for each of the last three places that has a card
    for place in range(column - 2, column + 3):
        in_run = in_run >> 1 | 4 * (copies_at(board, place, suit) > 0)
        if (in_run & 1) + (in_run >> 1 & 1) + (in_run >> 2) >= wanted:
            return True
    return False


@compiled
def drop_loners(board: Board, hand: bytes) -> int:
    """Take out the hand cards that no meld could hold, and give their number."""
    dropped, jokers = 0, board.jokers
    for place in range(len(hand) if jokers < 2 else 0):
        code = hand[place]
        if code != JOKER_CODE and not has_partners(
            board, code % MAX_RANKS, code // MAX_RANKS, jokers
        ):
            add_card(board, code, -1, 0)
            dropped += 1
    return dropped


@compiled
def most_sets(board: Board, column: int) -> int:
    """With no joker, at most this many copies of a card could lie in sets."""
    if not board.distinct_suits or board.rooms:
        return MOST_RUNS * (in_a_set(board, column) >= 3)
    cards = most = 0
    for suit in range(SUITS):
        cards += board.grid[column, HAVE, suit]
        most = max(most, board.grid[column, HAVE, suit])
    # Each set has two cards beside any one suit's, and a third.
    return min(cards // 3, (cards - most) // 2) * (in_a_set(board, column) >= 3)


@compiled
def count_stuck(board: Board) -> None:
    """The copies that have no meld without a joker. One that is due counts as too many to keep."""
    ranks = board.ranks
    for column in range(ranks + 5):
        board.stuck[column] = 0
    for column in range(board.ace == HIGH_OR_LOW, ranks):
        in_sets = most_sets(board, column)
        for suit in range(SUITS):
            left, right = copies_at(board, column - 1, suit), copies_at(board, column + 1, suit)
            ending = min(left, copies_at(board, column - 2, suit))
            starting = min(right, copies_at(board, column + 2, suit))
            room = in_sets + ending + starting + min(left - ending, right - starting)
            board.stuck[column] += max(board.grid[column, HAVE, suit] - room, 0)
            board.stuck[column] += max(board.grid[column, DUE, suit] - room, 0) * (MOST_KEPT + 1)
    for column in range(ranks - 1, 0, -1):
        board.stuck[column - 1] += board.stuck[column]


@compiled
def start_at(board: Board, first: int) -> None:
    """Turn the grid so that this column comes first."""
    board.first_rank = first + 1
    for layer in range(LAYERS):
        for suit in range(SUITS):
            for column in range(first):
                board.grid[board.ranks + column, layer, suit] = board.grid[column, layer, suit]
            for column in range(board.ranks):
                board.grid[column, layer, suit] = board.grid[first + column, layer, suit]
