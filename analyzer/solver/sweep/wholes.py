"""The ways for old melds to stay whole, and what each of them changes in the grid.

A choice of them is a bit mask. The grid itself has the cards of all the old melds, as if broken.
"""

from typing import Any, TypeAlias

import numpy as np

from analyzer.model.cards import JOKER_CODE, MAX_RANKS
from analyzer.solver.sweep.board import (
    COLUMNS,
    DUE,
    HAVE,
    HIGH_OR_LOW,
    JOINS,
    LAYERS,
    LEAVES,
    ROOMS,
    WRAP,
    Board,
)
from analyzer.solver.sweep.by_suit import SUITS, one_in
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.marks import MOST_WHOLES

WHOLE = np.dtype(
    [
        ("meld", np.int64),  # its place on the table
        ("columns", np.int64),  # a bit for each that it changes
        ("first", np.int64),  # the lowest of those, where it is chosen or not
        ("rivals", np.int64),  # all the wholes of the same meld
        ("is_last", np.int64),  # of those, so the meld is broken without it
        ("jokers", np.int8, (MAX_RANKS,)),
        ("grid", np.int64, (MAX_RANKS, LAYERS)),
    ],
    align=True,
)
WHOLES = np.dtype(
    [
        ("count", np.int64),
        ("crossing", np.int64),  # one in each suit where a whole reaches or may grow over the cut
        ("each", WHOLE, (MOST_WHOLES,)),
        ("telling", np.int64, (COLUMNS,)),  # those whose choice still matters in a column
    ],
    align=True,
)
Whole: TypeAlias = Any  # a record of WHOLE
Wholes: TypeAlias = Any  # a record of WHOLES


@compiled
def column_of(board: Board, code: int) -> int:
    column: int = code % MAX_RANKS + 1 - board.first_rank
    return column + board.ranks if column < 0 else column


@compiled
def mark(whole: Whole, column: int, layer: int, suit: int, change: int) -> None:
    whole.grid[column, layer] += change * one_in(suit)
    whole.columns |= 1 << column


@compiled
def add_whole(board: Board, wholes: Wholes, text: bytes, at: int, length: int) -> None:
    """From `at` on, the text has the meaning of each place, and then the card in each."""
    whole = wholes.each[wholes.count]
    whole.columns = 0
    for column in range(board.ranks):
        whole.jokers[column] = 0
        for layer in range(LAYERS):
            whole.grid[column, layer] = 0
    suits = 0
    for place in range(at, at + length):
        column, suit = column_of(board, text[place]), text[place] // MAX_RANKS
        is_joker = text[place + length] == JOKER_CODE
        whole.jokers[column] += is_joker
        mark(whole, column, HAVE, suit, is_joker - 1)
        mark(whole, column, DUE, suit, is_joker - 1)
        suits += suit
    first, start, suit = column_of(board, text[at]), text[at] % MAX_RANKS, text[at] // MAX_RANKS
    if first == column_of(board, text[at + 1]):
        # The suits add up to six. Where they may repeat, any will do for the missing one.
        mark(whole, first, ROOMS, (6 - suits) & 3, length < SUITS)
        return
    wholes.crossing |= (first + length + (board.ace == WRAP) > board.ranks) * one_in(suit)
    if start or board.ace == WRAP:
        mark(whole, first, JOINS, suit, 1)
    if board.ace == WRAP or start + length < board.ranks + (board.ace == HIGH_OR_LOW):
        mark(whole, (first + length) % board.ranks, LEAVES, suit, 1)


@compiled
def read_wholes(board: Board, wholes: Wholes, text: bytes) -> None:
    """Each is written as its old meld's place, its length, and what `add_whole` takes."""
    at = wholes.count = wholes.crossing = 0
    while at < len(text):
        whole = wholes.each[wholes.count]
        whole.meld, whole.first = text[at], 0
        add_whole(board, wholes, text, at + 2, text[at + 1])
        while not whole.columns >> whole.first & 1:
            whole.first += 1
        at += 2 + 2 * text[at + 1]
        wholes.count += 1
    for column in range(board.ranks):
        wholes.telling[column] = 0
    for number in range(wholes.count):
        whole = wholes.each[number]
        whole.rivals, latest = 0, number
        for other in range(wholes.count):
            if wholes.each[other].meld == whole.meld:
                whole.rivals |= 1 << other
                if (wholes.each[other].first, other) > (wholes.each[latest].first, latest):
                    latest = other
        whole.is_last = latest == number
        for column in range(board.ranks):
            if whole.columns >> column or wholes.each[latest].first >= column:
                wholes.telling[column] |= 1 << number


@compiled
def set_aside(board: Board, wholes: Wholes, chosen: int, column: int, sign: int) -> int:
    """Take the chosen wholes out of a column (1) or put them back (-1). Gives its jokers."""
    jokers = 0
    for number in range(wholes.count):
        whole = wholes.each[number]
        if chosen >> number & whole.columns >> column & 1:
            jokers += whole.jokers[column]
            for layer in range(LAYERS):
                board.grid[column, layer] += sign * whole.grid[column, layer]
    return jokers
