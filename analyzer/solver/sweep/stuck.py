"""Cards that cannot be played, as far as their neighbours show before any search."""

from analyzer.model.cards import JOKER_CODE, MAX_RANKS
from analyzer.solver.sweep.board import DUE, HAVE, HIGH_OR_LOW, LOW, Board, add_card, copies_at
from analyzer.solver.sweep.by_suit import EACH, above_zero, count_in, smaller, total
from analyzer.solver.sweep.jit import compiled
from analyzer.solver.sweep.sets import held_by, in_a_set
from analyzer.solver.sweep.state import MOST_KEPT, MOST_RUNS, cards_kept, jokers_used


@compiled
def has_partners(board: Board, column: int, suit: int, jokers: int) -> bool:
    """Whether any meld with so many jokers could hold this card."""
    wanted = 3 - jokers
    if in_a_set(board, column) >= wanted or (column == 0 and board.ace == HIGH_OR_LOW):
        return True
    in_run = 0  # a bit for each of the last three places that has a card
    for place in range(column - 2, column + 3):
        in_run = in_run >> 1 | 4 * (count_in(copies_at(board, place), suit) > 0)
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
    sets = 0
    while held_by(board, board.grid[column, HAVE], sets + 1) >= 3 * (sets + 1):
        sets += 1
    return sets


@compiled
def count_stuck(board: Board) -> None:
    """The copies that have no meld without a joker. One that is due counts as too many to keep."""
    ranks = board.ranks
    for column in range(ranks + 5):
        board.stuck[column] = 0
    for column in range(board.ace == HIGH_OR_LOW, ranks):
        left, right = copies_at(board, column - 1), copies_at(board, column + 1)
        ending = smaller(left, copies_at(board, column - 2))
        starting = smaller(right, copies_at(board, column + 2))
        room = ending + starting + smaller(left - ending, right - starting)
        room += most_sets(board, column) * EACH
        board.stuck[column] += total(above_zero(board.grid[column, HAVE] - room))
        board.stuck[column] += total(above_zero(board.grid[column, DUE] - room)) * (MOST_KEPT + 1)
    for column in range(ranks - 1, 0, -1):
        board.stuck[column - 1] += board.stuck[column]


@compiled
def fewest_kept(board: Board, column: int, state: int) -> int:
    """No sweep that has this state before this column keeps fewer cards."""
    is_spent = jokers_used(state) == board.jokers and board.ace == LOW
    # The last joker may still help the cards of this column and the next.
    return cards_kept(state) + int(is_spent * board.stuck[column + 2])


@compiled
def needs_a_joker_later(board: Board, column: int, may_keep: int) -> bool:
    """Whether a joker must be saved for cards that none laid or owed in this column can help."""
    # One that is owed lies within two columns, and it is of no help three columns on.
    return bool(board.ace == LOW and board.stuck[column + 5] > may_keep)
