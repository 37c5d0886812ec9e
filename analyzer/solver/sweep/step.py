"""One step of the sweep: every way to lay one rank's cards in runs and sets."""

from typing import NamedTuple

from analyzer.solver.sweep.board import DUE, MOST_WAITING, ROOMS, Board
from analyzer.solver.sweep.by_suit import (
    EACH,
    SUITS,
    BySuit,
    above_zero,
    any_in,
    count_up,
    larger,
    one_in,
    smaller,
    suits_after,
    total,
)
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.runs import Runs, jokers_for, runs_after, runs_at
from analyzer.solver.sweep.sets import held_by, left_over, places
from analyzer.solver.sweep.state import (
    CRAMPED,
    JOKERS_AT,
    KEPT_AT,
    RUN_FIELDS,
    cards_kept,
    jokers_used,
)
from analyzer.solver.sweep.stuck import fewest_kept, needs_a_joker_later

# A waiting state's note has the points still missing, its column, and how it came there: the
# number of sets, and each suit's cards and jokers that went to runs.
COLUMN_AT, SETS_AT, RUNS_AT = 8, 16, 24


class Step(NamedTuple):
    """What all the ways on from one state have in common."""

    column: int
    state: int
    missing: int  # points, for an opening
    limit: int  # fewer cards than this may be kept
    jokers: int  # that may be laid here, or owed to the next columns
    runs: Runs
    siblings_from: int  # the place on the stack of the first state that follows


@compiled
def wait(board: Board, state: int, note: int, siblings_from: int) -> None:
    """Put a state on the stack, with the most promising of its siblings on top."""
    place = board.waiting_count
    if place == MOST_WAITING:
        board.overflowed = 1
        return
    board.waiting_count += 1
    while place > siblings_from and board.waiting[place - 1] < state:
        board.waiting[place] = board.waiting[place - 1]
        board.waiting_note[place] = board.waiting_note[place - 1]
        place -= 1
    board.waiting[place], board.waiting_note[place] = state, note


@compiled
def rank_of(board: Board, column: int) -> int:
    rank: int = board.first_rank + column
    return rank - board.ranks if rank > board.ranks else rank


@compiled
def wait_with_points(board: Board, at: Step, state: int, note: int, cards: int, more: int) -> None:
    """In an opening, the column's cards count points, and so may `more` jokers in its sets."""
    for jokers in range(more + 1):
        missing = max(at.missing - (cards + jokers) * rank_of(board, at.column), 0)
        wait(board, state + (jokers << JOKERS_AT), note | missing, at.siblings_from)


@compiled
def lay(board: Board, at: Step, sets: int, laid: BySuit) -> bool:
    """Stack the state with so many cards in runs, if it can do. False if it lacks jokers."""
    wild, for_runs = jokers_for(at.runs, laid)
    left, rooms = at.runs.have + wild - laid, board.grid[at.column, ROOMS]
    in_sets = held_by(board, left, sets)
    for_sets = max(3 * sets - in_sets, 0)
    spare_jokers = at.jokers - for_runs - for_sets
    if spare_jokers < 0:
        return False
    kept = left_over(board, left, sets, rooms) if rooms else total(left) - in_sets
    after = (at.state & ~RUN_FIELDS) + (kept << KEPT_AT) + (total(wild) + for_sets << JOKERS_AT)
    if fewest_kept(board, at.column + 1, after) >= at.limit:
        return True
    if not board.distinct_suits:  # then the suits share the places in sets, which may be too few
        due = above_zero(board.grid[at.column, DUE] - laid)
        if left_over(board, due, sets, rooms):
            return True
    after |= runs_after(at.runs, laid)
    if laid or (board.jokers == 1 and (sets > 1 or in_sets < SUITS * sets)):
        after &= ~CRAMPED
    note = (at.column + 1) << COLUMN_AT | sets << SETS_AT | laid << RUNS_AT
    if board.opening:
        more = min(SUITS * sets - in_sets - for_sets, spare_jokers)
        wait_with_points(board, at, after, note, total(laid) + in_sets + for_sets, more)
    else:
        wait(board, after, note, at.siblings_from)
    return True


@compiled
def lay_with_sets(board: Board, at: Step, sets: int, most: BySuit) -> None:
    """With this many sets, try each number of each suit's cards that could go to runs."""
    have, due = at.runs.have, board.grid[at.column, DUE]
    in_sets = places(board, sets, board.grid[at.column, ROOMS])
    # What no set takes must go to runs if it is due, and may as well if a run is open.
    fewest = larger(due - in_sets, smaller(have - in_sets, at.runs.unjoined))
    laid = fewest = larger(fewest, at.runs.unjoined_short)
    raised = 0 if any_in(fewest - most) else one_in(SUITS)  # past the last suit, as none has risen
    while raised:
        rising = any_in(most - laid)
        if not lay(board, at, sets, laid):
            rising &= suits_after(raised)  # more of this suit would need more jokers still
        laid, raised = count_up(laid, fewest, rising)


@compiled
def step(board: Board, column: int, state: int, missing: int, limit: int) -> None:
    """Stack every state that follows this one and keeps fewer than `limit` cards."""
    jokers = board.jokers - jokers_used(state)
    runs = runs_at(board, column, state, jokers)
    jokers -= runs.owed
    if jokers > 0 and needs_a_joker_later(board, column, limit - 1 - cards_kept(state)):
        jokers -= 1
    at = Step(column, state, missing, limit, jokers, runs, board.waiting_count)
    sets, slack, most = 0, jokers, runs.most
    while slack >= 0:  # the cards and jokers that the sets could do without
        lay_with_sets(board, at, sets, most)
        sets += 1
        for_sets = smaller(above_zero(runs.have - runs.unjoined_short), places(board, sets, 0))
        slack = total(for_sets) + jokers - 3 * sets
        most = smaller(runs.most, runs.have - for_sets + slack * EACH)
