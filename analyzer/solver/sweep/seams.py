"""Where runs can pass the ace, the ranks are a circle, and the sweep has to cut it.

A seam is one suit's open runs at the cut: the sweep starts with them and must end with them.
"""

from analyzer.solver.sweep.board import HAVE, HIGH_OR_LOW, LOW, WRAP, Board, copies_at, start_at
from analyzer.solver.sweep.by_suit import EACH, FULL, SUITS, count_in, one_in, smaller
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.state import MOST_RUNS, pack_runs

OPEN = -1  # a seam not yet chosen: runs cross it freely, which bounds every choice
_UNCROSSED = -2  # as `settled`: the first try, in which no run crosses


@compiled
def narrowest_cut(board: Board) -> int:
    """The column before which the fewest runs could cross."""
    best, fewest = 0, 1 << 30
    for column in range(board.ranks):
        ways, before = 1, (column or board.ranks) - 1
        crossing = smaller(board.grid[before, HAVE], board.grid[column, HAVE])
        for suit in range(SUITS):
            ways *= count_in(crossing + EACH, suit)
        if ways < fewest:
            best, fewest = column, ways
    return best


@compiled
def jokers_to_cross(board: Board, suit: int, singles: int, short: int, runs: int) -> int:
    """At least this many jokers stand in runs that cross the cut like this."""
    last, jokers = board.ranks - 1, 0
    for column, cards in (
        (last - 2, runs - short),
        (last - 1, runs - singles),
        (last, runs),
        (0, runs),
        (1, singles),
    ):
        jokers += max(cards - count_in(copies_at(board, column), suit), 0)
    return jokers


@compiled
def list_seams(board: Board, suit: int) -> None:
    """Each way for a suit's runs to cross the cut, starting with none."""
    count, aces = 0, count_in(board.grid[board.ranks - 1, HAVE], suit)
    most = 0 if board.ace == LOW else aces + (board.jokers if board.ace == WRAP else 0)
    for runs in range(most + 1):
        # With the ace high or low, only a run that starts with it crosses.
        fewest = runs if board.ace == HIGH_OR_LOW else 0
        for short in range(fewest, runs + 1):
            for singles in range(fewest, short + 1):
                if jokers_to_cross(board, suit, singles, short, runs) <= board.jokers:
                    board.seams[suit, count] = pack_runs(singles * EACH, short * EACH, runs * EACH)
                    count += 1
    board.seam_count[suit] = count


@compiled
def cut_circle(board: Board) -> None:
    if board.ace != LOW:
        start_at(board, narrowest_cut(board) if board.ace == WRAP else 1)
    for suit in range(SUITS):
        list_seams(board, suit)
        board.seam[suit] = 0
    board.settled, board.choosing = _UNCROSSED, SUITS


@compiled
def next_seams(board: Board, is_promising: bool) -> bool:
    """Go on to the next seams to try. False if none are left.

    They are chosen suit by suit, and only while the sweep with the others open `is_promising`.
    """
    suit = board.choosing if is_promising and board.choosing < SUITS else board.settled
    if suit == _UNCROSSED:
        suit = -1
    else:
        while suit >= 0 and board.seam[suit] + 1 == board.seam_count[suit]:
            suit -= 1
        if suit < 0:
            return False
        board.seam[suit] += 1
    board.settled, board.choosing = suit, SUITS
    for later in range(SUITS - 1, suit, -1):
        board.seam[later] = 0
        if board.seam_count[later] > 1:
            board.seam[later], board.choosing = OPEN, later
    return bool(suit >= 0 or board.choosing < SUITS)


@compiled
def lay_seams(board: Board) -> None:
    """Note the open runs that a sweep with the chosen seams starts with, and the open suits."""
    all_cross = smaller(board.grid[0, HAVE] + board.jokers * EACH, MOST_RUNS * EACH)
    board.first_runs = board.open_suits = 0
    for suit in range(SUITS):
        is_open = board.seam[suit] == OPEN
        runs = pack_runs(0, 0, all_cross) if is_open else board.seams[suit, board.seam[suit]]
        board.first_runs |= runs & FULL * one_in(suit)
        board.open_suits |= is_open * one_in(suit)
