"""The sweep itself: a depth-first search through the ranks for the fewest cards kept."""

from analyzer.solver.sweep.board import (
    DUE,
    HAVE,
    HIGH_OR_LOW,
    JOINS,
    MOST_SEEN,
    WRAP,
    Board,
    lay_out,
)
from analyzer.solver.sweep.by_suit import EACH, FULL, SUITS, total
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.marks import (
    BRIEF,
    BRIEF_STEPS,
    HOPEFUL,
    NO_ANSWER,
    STEPS_A_QUESTION,
    STILL_BRIEF,
)
from analyzer.solver.sweep.seams import cut_circle, lay_seams, next_seams
from analyzer.solver.sweep.state import (
    CRAMPED,
    MOST_KEPT,
    MOST_RUNS,
    cards_kept,
    dominates,
    jokers_used,
    unpack_runs,
)
from analyzer.solver.sweep.step import COLUMN_AT, step
from analyzer.solver.sweep.stuck import count_stuck, drop_loners, fewest_kept


@compiled
def is_new(board: Board, column: int, state: int, missing: int) -> bool:
    """Remember a state, unless one at least as good has been here."""
    count = board.seen_count[column]
    for place in range(count - 1, -1, -1):
        seen = board.seen[column, place]
        if dominates(seen, state) and (
            not board.opening  # where a spare joker is a card not played, and points matter
            or (jokers_used(seen) == jokers_used(state) and board.missing[column, place] <= missing)
        ):
            return False
    if count == MOST_SEEN:
        board.overflowed = 1
        return False
    board.seen[column, count], board.missing[column, count] = state, missing
    board.seen_count[column] += 1
    return True


@compiled
def jokers_kept(board: Board, state: int, spare: int) -> int:
    """How many spare jokers find no place. Any run has room for them all, but sets may not."""
    if board.opening:
        return spare
    if not spare or board.short_runs:
        return 0
    if board.long_runs or (board.rooms and state & CRAMPED):
        board.unsure = 1
        return 0
    if not state & CRAMPED:
        return 0
    laid = board.naturals - cards_kept(state)
    if not laid:
        return spare if spare < 3 else 0
    if board.jokers == 1:
        return spare
    # More jokers fill sets or split them, but five cards are too many for one and too few for two.
    return int(laid > 1 and laid + board.jokers == SUITS + 1)


@compiled
def finish(board: Board, state: int) -> int:
    """The cards kept if the sweep ends in this state; over MOST_KEPT if it cannot."""
    spare = board.jokers - jokers_used(state)
    runs = state & (EACH - board.open_suits) * FULL  # an open suit may end as it likes
    singles, short, _ = unpack_runs(runs)
    if board.ace == WRAP:
        if not dominates(runs, board.first_runs):
            return MOST_KEPT + 1
    elif short and board.opening:
        return MOST_KEPT + 1
    else:
        spare -= total(singles + short)  # they lie before the run, which is as good as after
    return cards_kept(state) + jokers_kept(board, state, spare)


@compiled
def look_past_the_end(board: Board) -> None:
    """Fill the two columns after the last with what a run would find there."""
    singles, _, runs = unpack_runs(board.first_runs)
    if board.ace != WRAP:
        singles = runs = 0
    last, plenty = board.ranks - 1, MOST_RUNS * board.open_suits
    board.grid[last + 1, HAVE], board.grid[last + 2, HAVE] = runs | plenty, singles | plenty
    board.grid[last + 1, JOINS] = board.grid[last + 2, JOINS] = 0


@compiled
def move_low_aces(board: Board, sign: int) -> int:
    """Take the aces that start runs out of the last column (-1), or put them back (1)."""
    aces = unpack_runs(board.first_runs)[0] if board.ace == HIGH_OR_LOW else 0
    board.grid[board.ranks - 1, HAVE] += sign * aces
    board.grid[board.ranks - 1, DUE] += sign * aces
    return total(aces)


@compiled
def begin(board: Board) -> int:
    """Get ready for a sweep with the chosen seams, and give its first state."""
    lay_seams(board)
    look_past_the_end(board)
    for column in range(board.ranks):
        board.seen_count[column] = 0
    return int(board.first_runs | (0 if board.short_runs else CRAMPED))


@compiled
def sweep(board: Board, limit: int, enough: int) -> int:
    """The fewest cards kept with the chosen seams, or `limit` if it is no fewer.

    It stops as soon as no more than `enough` are kept.
    """
    start = begin(board)
    points = move_low_aces(board, -1)
    board.waiting[0], board.waiting_note[0] = start, max(board.opening - points, 0)
    board.waiting_count = 1
    while board.waiting_count and limit > enough and not board.overflowed:
        board.waiting_count -= 1
        state, note = board.waiting[board.waiting_count], board.waiting_note[board.waiting_count]
        column, missing = note >> COLUMN_AT & 255, note & 255
        if fewest_kept(board, column, state) >= limit:
            continue
        if column < board.ranks:
            if is_new(board, column, state, missing):
                step(board, column, state, missing, limit)
                board.steps_left -= 1
                board.overflowed |= board.steps_left < 0
        elif not missing:
            limit = min(limit, finish(board, state))
    move_low_aces(board, 1)
    return limit


@compiled
def set_rules(board: Board, game: int, opening: int) -> bool:
    """Start a question. False if there are no steps left for it."""
    board.ranks, board.ace, board.distinct_suits = game >> 3 & 31, game >> 1 & 3, game & 1
    board.opening = opening
    if not game & STILL_BRIEF:
        board.steps_left = BRIEF_STEPS if game & BRIEF else 1 << 62
    board.steps_left -= STEPS_A_QUESTION
    return bool(board.steps_left >= 0)


def most_cards(
    boards: Board, table: bytes, hand: bytes, game: int, opening: int, fewest: int, enough: int
) -> int:
    """The most hand cards that can join the table's cards in melds, counting up to `enough`.

    Gives `fewest - 1` if that is less than `fewest`, and NO_ANSWER if the board is too small, the
    steps run out or the answer is unsure.
    """
    board = boards[0]
    if not set_rules(board, game, opening):
        return NO_ANSWER
    if not lay_out(board, table, hand):
        return fewest - 1
    live = len(hand) - drop_loners(board, hand)
    if live < fewest:
        return fewest - 1
    count_stuck(board)
    if not board.jokers and board.stuck[0] > MOST_KEPT:
        return fewest - 1
    cut_circle(board)
    kept, low, more = live - fewest + 1, max(live - enough, 0), True
    while more:
        is_bound = board.choosing < SUITS
        found = sweep(board, kept, kept - 1 if is_bound else low)
        is_promising, kept = found < kept, kept if is_bound else found
        more = kept > low and not board.overflowed and next_seams(board, is_promising)
    if board.overflowed or (board.unsure and not game & HOPEFUL):
        return NO_ANSWER
    return min(live - kept, enough)
