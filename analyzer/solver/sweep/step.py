"""One step of the sweep: every way to lay one rank's cards in runs and sets."""

from analyzer.solver.sweep.board import (
    DUE,
    HAVE,
    JOINS,
    LEAVES,
    LOW,
    MOST_WAITING,
    ROOMS,
    Board,
    in_a_set,
)
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.state import (
    CRAMPED,
    JOKERS_AT,
    KEPT_AT,
    RUN_FIELDS,
    SUITS,
    cards_kept,
    jokers_used,
    pack_runs,
    unpack_runs,
)

# A tally adds up, over the suits, what their runs take and what they leave for sets.
# Its lowest eight bits are the jokers in runs now, or owed to short runs.
IN_RUNS_AT = 8  # cards and jokers; four bits for each suit
SPARE_AT = 24  # cards left; likewise
DUE_AT = 40  # the table cards among them; likewise
LEFT_AT = 56  # all the cards left

# A waiting state's note has the points still missing, its column, and how it came there.
COLUMN_AT, RUNS_AT, SETS_AT = 8, 16, 32


@compiled
def list_ways(board: Board, column: int, suit: int, state: int, no_sets: bool) -> None:
    """Each number of a suit's cards that could go to runs, and what follows from it."""
    singles, short, runs = unpack_runs(state, suit)
    jokers = board.jokers - jokers_used(state)
    runs += board.grid[column, LEAVES, suit]
    have, due = board.grid[column, HAVE, suit] + 0, board.grid[column, DUE, suit] + 0
    if board.distinct_suits:
        due -= board.grid[column, ROOMS, suit]
    # A run that joins a whole one needs no more cards.
    joins, next_joins = board.grid[column, JOINS, suit] + 0, board.grid[column + 1, JOINS, suit]
    next_have = board.grid[column + 1, HAVE, suit] + next_joins
    later_have = (
        board.grid[column + 2, HAVE, suit] + board.grid[column + 2, JOINS, suit] + next_joins
    )
    if board.opening:  # a joker's place sets its points, so it may go anywhere
        most, can_go_on = have + jokers, next_have + jokers
    else:  # a joker only ever finishes a short run or bridges one gap
        most, can_go_on = max(have, runs), max(next_have, later_have) if jokers else next_have
    count, fewest = 0, max(short - joins, 0)
    if no_sets:  # then a card that can join a run does
        fewest = max(fewest, due, min(have, runs - joins))
    for laid in range(fewest, most + 1):
        started = max(laid - runs, 0)
        still_short = started + max(singles - min(joins, max(runs - laid, 0)), 0)
        wild = max(laid - have, 0)
        promised = wild + max(still_short - next_have, 0) + max(started - later_have, 0)
        if promised > jokers:
            break
        going_on = max(still_short, min(laid, can_go_on))
        board.way_state[suit, count] = pack_runs(suit, started, still_short, going_on) + (
            wild << JOKERS_AT
        )
        left = max(have - laid, 0)
        own = laid << IN_RUNS_AT | left << SPARE_AT | max(due - laid, 0) << DUE_AT
        board.way_tally[suit, count] = promised | own << 4 * suit | left << LEFT_AT
        count += 1
    board.way_count[suit] = count


@compiled
def sum_of_suits(counts: int) -> int:
    return (counts & 15) + (counts >> 4 & 15) + (counts >> 8 & 15) + (counts >> 12 & 15)


@compiled
def fit_in_sets(board: Board, counts: int, sets: int, rooms: int) -> int:
    """How many of these cards, counted by suit, this many sets and the whole ones can hold."""
    if not board.distinct_suits:
        return min(sum_of_suits(counts), SUITS * sets + sum_of_suits(rooms))
    held = 0
    for suit in range(SUITS):
        held += min(counts >> 4 * suit & 15, sets + (rooms >> 4 * suit & 15))
    return held


@compiled
def fewest_sets(board: Board, counts: int, rooms: int) -> int:
    if not board.distinct_suits:
        return max(sum_of_suits(counts) - sum_of_suits(rooms) + SUITS - 1, 0) >> 2
    return max(max(counts & 15, counts >> 4 & 15), max(counts >> 8 & 15, counts >> 12 & 15))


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
def lay_sets(
    board: Board, column: int, state: int, tally: int, missing: int, limit: int, siblings_from: int
) -> None:
    """With the runs served, try each useful number of sets for the cards that are left."""
    spare, in_runs = tally >> SPARE_AT & 0xFFFF, tally >> IN_RUNS_AT & 0xFFFF
    jokers, left = board.jokers - (tally & 255), tally >> LEFT_AT
    rooms = 0
    for suit in range(SUITS if board.rooms else 0):
        rooms |= board.grid[column, ROOMS, suit] << 4 * suit
    due = tally >> DUE_AT & 0xFFFF
    sets = fewest_sets(board, due, rooms) if due else 0
    while not board.opening and fit_in_sets(board, spare, sets + 1, 0) >= 3 * (sets + 1):
        sets += 1  # one more set costs no joker
    while 3 * sets <= left + jokers:
        laid = fit_in_sets(board, spare, sets, 0) if sets else 0
        fewest = max(3 * sets - laid, 0)
        if fewest > jokers:
            return
        kept = left - (fit_in_sets(board, spare, sets, rooms) if rooms else laid)
        after = state + (kept << KEPT_AT)
        if in_runs or (board.jokers == 1 and (sets > 1 or laid < SUITS * sets)):
            after &= ~CRAMPED
        if cards_kept(after) < limit:
            most = min(SUITS * sets - laid, jokers) if board.opening else fewest
            for wild in range(fewest, most + 1):
                # A joker is of no help three columns on, and one that is owed lies within two.
                beyond = column + (3 if jokers_used(after) + wild == board.jokers else 5)
                if (
                    wild == jokers
                    and board.ace == LOW
                    and cards_kept(after) + board.stuck[beyond] >= limit
                ):
                    break
                note = (column + 1) << COLUMN_AT | in_runs << RUNS_AT | sets << SETS_AT
                if missing:
                    points = (sum_of_suits(in_runs) + laid + wild) * rank_of(board, column)
                    note |= max(missing - points, 0)
                wait(board, after + (wild << JOKERS_AT), note, siblings_from)
        if not kept and not board.opening:
            return
        sets += 1


@compiled
def rank_of(board: Board, column: int) -> int:
    rank: int = board.first_rank + column
    return rank - board.ranks if rank > board.ranks else rank


@compiled
def step(board: Board, column: int, state: int, missing: int, limit: int) -> None:
    """Stack every state that follows this one and keeps fewer than `limit` cards."""
    no_sets = in_a_set(board, column) + board.jokers - jokers_used(state) < 3
    for suit in range(SUITS):
        list_ways(board, column, suit, state, no_sets)
    base, used, siblings_from = state & ~RUN_FIELDS, jokers_used(state), board.waiting_count
    may_keep, jokers, rooms = limit - cards_kept(state), board.jokers, board.rooms
    ways_c, ways_d = board.way_count[2], board.way_count[3]
    for a in range(board.way_count[0]):
        for b in range(board.way_count[1]):
            half_state = base + board.way_state[0, a] + board.way_state[1, b]
            half_tally = used + board.way_tally[0, a] + board.way_tally[1, b]
            if half_tally & 255 > jokers:
                break  # later ways promise more jokers still
            for c in range(ways_c):
                most_tally = half_tally + board.way_tally[2, c]
                for d in range(ways_d):
                    tally = most_tally + board.way_tally[3, d]
                    spare_jokers, left = jokers - (tally & 255), tally >> LEFT_AT
                    if spare_jokers < 0:
                        break
                    no_set = left + spare_jokers < 3 and not rooms
                    if no_set and (tally >> DUE_AT & 0xFFFF or left >= may_keep):
                        continue  # most ways end here, and `lay_sets` is slow to see that
                    after = half_state + board.way_state[2, c] + board.way_state[3, d]
                    lay_sets(board, column, after, tally, missing, limit, siblings_from)
