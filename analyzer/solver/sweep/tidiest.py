"""The sweep that also chooses which old melds stay whole. See docs/sweep.md.

It visits all the states that break no meld, then those that break one, and so on. Spare jokers are
taken to fit somewhere, so its answer may be too hopeful, but is never worse than the true one.
"""

from typing import Any, TypeAlias

import numpy as np

from analyzer.model.cards import JOKER_CODE, MAX_RANKS
from analyzer.solver.sweep.best import BEST, in_hand, note_column, note_last_jokers
from analyzer.solver.sweep.board import (
    HAVE,
    MOST_SEEN,
    MOST_WAITING,
    WRAP,
    Board,
    lay_out,
)
from analyzer.solver.sweep.by_suit import SUITS, above_zero, count_in
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.marks import BREAKING, NO_ANSWER
from analyzer.solver.sweep.seams import OPEN, cut_circle, next_seams
from analyzer.solver.sweep.search import begin, finish, move_low_aces, set_rules, sweep
from analyzer.solver.sweep.state import (
    JOKERS_AT,
    MOST_RUNS,
    cards_kept,
    dominates,
    jokers_used,
)
from analyzer.solver.sweep.step import rank_of, step
from analyzer.solver.sweep.stuck import count_stuck, drop_loners
from analyzer.solver.sweep.wholes import WHOLES, read_wholes, set_aside

VISIT = np.dtype(
    [
        ("state", np.int64),
        ("chosen", np.int64),  # the wholes
        ("note", np.int64),  # how the column before was laid
        ("cost", np.int32),  # BREAKING for each meld broken, and the points left in the hand
        ("column", np.int8),
        ("undecided", np.int8),  # the first whole that this column has yet to choose or not
        ("before", np.int16),  # its place among the visits seen in the column before
    ],
    align=True,
)
NOTES = np.dtype(
    [
        ("wholes", WHOLES),
        ("staying", np.int64),  # a bit for each meld that may not be broken
        ("values", np.int64, (MAX_RANKS,)),  # of a card in each column
        ("most_kept", np.int64),
        ("best", BEST),
        ("waiting_count", np.int64, (2,)),  # with an even and an odd number of melds broken
        ("waiting", VISIT, (2, MOST_WAITING)),
        ("seen", VISIT, (MAX_RANKS, MOST_SEEN)),
        ("visit", VISIT),
    ],
    align=True,
)
Notes: TypeAlias = Any  # a record of NOTES
Visit: TypeAlias = Any  # a record of VISIT


@compiled
def put_off(board: Board, notes: Notes, visit: Visit, dearer: int) -> Visit:
    """Stack a copy of a visit that costs so much more, and give that copy."""
    stack = (visit.cost + dearer) // BREAKING & 1
    place = notes.waiting_count[stack]
    board.overflowed |= place + 1 == MOST_WAITING
    notes.waiting_count[stack] += not board.overflowed
    notes.waiting[stack, place] = visit
    notes.waiting[stack, place].cost += dearer
    return notes.waiting[stack, place]


@compiled
def arrive(board: Board, notes: Notes, visit: Visit) -> bool:
    """Remember a visit, unless one at least as good has been here with the same wholes."""
    column, state, chosen, cost = visit.column, visit.state, visit.chosen, visit.cost
    count, telling = board.seen_count[column], notes.wholes.telling[column]
    for place in range(count - 1, -1, -1):
        seen = notes.seen[column, place]
        if (
            not (seen.chosen ^ chosen) & telling
            and dominates(seen.state, state)
            and seen.cost <= cost
        ):
            return False
    if count == MOST_SEEN:
        board.overflowed = 1
        return False
    notes.seen[column, count] = visit
    board.seen_count[column] += 1
    visit.before = count
    return True


@compiled
def choose_wholes(board: Board, notes: Notes, visit: Visit) -> None:
    """Keep each meld that can start in this column, and put off the visits that do not."""
    for number in range(visit.undecided, notes.wholes.count):
        whole = notes.wholes.each[number]
        if whole.first == visit.column and not visit.chosen & whole.rivals:
            if not (whole.is_last and notes.staying >> whole.meld & 1):
                put_off(board, notes, visit, whole.is_last * BREAKING).undecided = number + 1
            visit.chosen |= 1 << number


@compiled
def go_on(board: Board, notes: Notes, visit: Visit) -> None:
    """Lay the column's cards that are not in the chosen wholes, and stack what follows."""
    column = visit.column
    jokers = set_aside(board, notes.wholes, visit.chosen, column, 1)
    state = visit.state + (jokers << JOKERS_AT)
    fits = jokers_used(visit.state) + jokers <= board.jokers
    board.waiting_count = 0
    if fits and not above_zero(-board.grid[column, HAVE]):
        step(board, column, state, 0, notes.most_kept + 1)
    set_aside(board, notes.wholes, visit.chosen, column, -1)
    for place in range(board.waiting_count):
        kept = cards_kept(board.waiting[place]) - cards_kept(state)
        after = put_off(board, notes, visit, kept * notes.values[column])
        after.state, after.column, after.undecided = board.waiting[place], column + 1, 0
        after.note = board.waiting_note[place]
    board.steps_left -= 1
    board.overflowed |= board.steps_left < 0


@compiled
def note_best(board: Board, notes: Notes, visit: Visit) -> None:
    """Go back through the columns for what was done on the way here."""
    best = notes.best
    best.chosen, best.played_count, best.meanings_count = visit.chosen, 0, 0
    note_last_jokers(board, best, visit.state)
    for column in range(board.ranks - 1, -1, -1):
        earlier = notes.seen[column, visit.before]
        set_aside(board, notes.wholes, best.chosen, column, 1)
        kept = cards_kept(visit.state) - cards_kept(earlier.state)
        note_column(board, best, column, visit.note, kept)
        set_aside(board, notes.wholes, best.chosen, column, -1)
        visit = earlier


@compiled
def tidy_sweep(board: Board, notes: Notes, limit: int, is_bound: bool) -> int:
    """The lowest cost with the chosen seams, or `limit`. As a bound, any lower cost will do."""
    stack, visit = 0, notes.visit
    visit.state = begin(board)
    if board.ace == WRAP:  # a short run may join a whole that goes on past the last column
        board.grid[board.ranks, HAVE] += MOST_RUNS * notes.wholes.crossing
    visit.chosen = visit.cost = visit.column = visit.undecided = 0
    notes.waiting_count[0] = notes.waiting_count[1] = 0
    put_off(board, notes, visit, 0)
    move_low_aces(board, -1)
    while notes.waiting_count[stack] and not board.overflowed:
        notes.waiting_count[stack] -= 1
        notes.visit = notes.waiting[stack, notes.waiting_count[stack]]
        if visit.column < board.ranks:
            if visit.cost < limit and (visit.undecided or arrive(board, notes, visit)):
                choose_wholes(board, notes, visit)
                go_on(board, notes, visit)
        elif visit.cost < limit and finish(board, visit.state) <= notes.most_kept:
            limit = visit.cost
            if is_bound:
                break
            note_best(board, notes, visit)
            if not notes.most_kept:  # no other choice of cards is left to try
                break
        stack ^= not notes.waiting_count[stack]
    move_low_aces(board, 1)
    return limit


@compiled
def could_do(board: Board, notes: Notes) -> bool:
    """Whether the plain sweep, which is far quicker, plays enough cards with the chosen seams.

    To it a whole that crosses the cut is one more run of the seam, so that suit is left open.
    """
    seams = board.seam[0], board.seam[1], board.seam[2], board.seam[3]
    for suit in range(SUITS):
        board.seam[suit] = OPEN if count_in(notes.wholes.crossing, suit) else seams[suit]
    kept = sweep(board, notes.most_kept + 1, notes.most_kept)
    for suit in range(SUITS):
        board.seam[suit] = seams[suit]
    return bool(kept <= notes.most_kept)


@compiled
def value_cards(board: Board, notes: Notes, hand: bytes, values: bytes) -> int:
    """Note each column's value. Gives the points of the hand's cards that are not in the grid."""
    points = 0
    for place in range(len(hand)):
        points += 0 if hand[place] == JOKER_CODE else values[hand[place] % MAX_RANKS]
    for column in range(board.ranks):
        notes.values[column] = values[rank_of(board, column) - 1]
        for suit in range(SUITS):
            points -= notes.values[column] * in_hand(board, column, suit)
    return points


def tidiest(
    boards: Board,
    all_notes: Notes,
    table: bytes,
    hand: bytes,
    game: int,
    most: int,
    wholes: bytes,
    staying: int,
    limit: int,
    values: bytes,
) -> int:
    """The lowest cost of playing the `most` cards. `notes.best` then says how.

    `values` has the points of each rank, and `staying` a bit for each meld that may not be broken.
    The cost is `limit` if there is no lower one, and NO_ANSWER if the search gives up.
    """
    board, notes = boards[0], all_notes[0]
    if not set_rules(board, game, 0):
        return NO_ANSWER
    if not lay_out(board, table, hand):
        return limit
    notes.most_kept, notes.staying = len(hand) - drop_loners(board, hand) - most, staying
    if notes.most_kept < 0:
        return limit
    board.short_runs = 1  # so that spare jokers fit
    count_stuck(board)
    cut_circle(board)
    read_wholes(board, notes.wholes, wholes)
    loners = value_cards(board, notes, hand, values)
    cost, more = limit - loners, True
    while more:
        found, is_bound = cost, board.choosing < SUITS
        if could_do(board, notes):
            found = tidy_sweep(board, notes, cost, is_bound)
        is_promising, cost = found < cost, cost if is_bound else found
        more = cost > 0 and not board.overflowed and next_seams(board, is_promising)
    return NO_ANSWER if board.overflowed else cost + loners
