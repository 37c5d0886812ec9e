"""What the network is told about a situation: a row of numbers for each seat.

Any change here needs new weights, from `python -m training.evaluator`.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log, log1p, tanh
from typing import NamedTuple

from analyzer.model.cards import JOKER_CODE
from analyzer.model.rules import Rules
from analyzer.players.evaluator.situation import Habits, Situation
from analyzer.solver.sweep.counting import Judge, codes
from analyzer.solver.sweep.marks import ONE

Row = list[float]


class Prospects(NamedTuple):
    """How near a hand is to going out. For a hand that is only guessed, these are means."""

    stuck: dict[int, float]  # the chance of each number of cards that have no place
    can_open: float  # 1 for a player who has opened
    jokers: float
    value: float
    singles: float = 0.0  # cards that fit the table alone
    is_guess: bool = False
    block: int | None = None  # the points of its `cheap_block`, in a duel


class Adviser(NamedTuple):
    """The seat whose view this is. It is taken to follow the advice from here on."""

    seat: int
    draw: dict[int, float]  # the chance of each change in its stuck cards, from one more card
    is_drawing: bool


@lru_cache(maxsize=16)
def _free_judge(rules: Rules) -> tuple[Judge, bytes]:
    return Judge(rules), codes(dict.fromkeys(rules.deck))


def places(rules: Rules, table: bytes, known: bytes = b"") -> bytes:
    """The cards that fit this table alone, with its jokers free. The `known` are not tried."""
    judge, cards = _free_judge(rules)
    return known + bytes([c for c in cards.translate(None, known) if judge.fits(table + ONE[c])])


def share_in(cards: bytes, fitting: bytes) -> float:
    return 1 - len(cards.translate(None, fitting)) / len(cards) if cards else 0.0


def prospects_of(hand: bytes, stuck: int, can_open: bool, judge: Judge, fits: bytes) -> Prospects:
    singles = len(hand) - len(hand.translate(None, fits))
    return Prospects({stuck: 1.0}, can_open, hand.count(JOKER_CODE), judge.value(hand), singles)


def mean_of(guesses: Sequence[Prospects]) -> Prospects:
    stuck: dict[int, float] = {}
    for guess in guesses:
        for count in guess.stuck:
            stuck[count] = stuck.get(count, 0.0) + 1 / len(guesses)
    can_open, jokers, value, singles = (
        sum(column) / len(guesses) for column in zip(*(g[1:5] for g in guesses), strict=True)
    )
    return Prospects(stuck, can_open, jokers, value, singles, len(guesses) > 1)


def rows_of(
    situation: Situation,
    prospects: Sequence[Prospects | None],
    fit: float | None,
    gains: Sequence[float] = (),
    adviser: Adviser | None = None,
) -> list[Row]:
    """By seat.

    `fit` is the share of the unseen cards that fit the table alone, or None without the sweep.
    `gains` has, by seat, the share that fit now of those that did not at that seat's last move.
    """
    shared, seats = _table_row(situation, fit), len(situation.sizes)
    values = [each.value if each else None for each in prospects]
    rows = []
    for seat in range(seats):
        own = adviser if adviser and adviser.seat == seat else None
        habits = situation.habits[seat] if situation.habits and not own else None
        rivals = [value for other, value in enumerate(values) if other != seat and value]
        rows.append(
            shared
            + _seat_row(situation, seat)
            + _habits_row(habits, situation.rules, gains[seat] if gains else 0.0)
            + _hand_row(prospects[seat], situation.sizes[seat], situation.rules, rivals)
            + _adviser_row(own)
            + _block_row(prospects[seat], prospects[seat - 1])
        )
    return rows


@lru_cache(maxsize=16)
def _rules_row(rules: Rules) -> Row:
    return [
        3 / rules.max_play if rules.max_play else 0.0,
        bool(rules.max_play),
        rules.must_play,
        rules.draw == "until_playable",
        rules.opening_points / 50,
        rules.manipulate_after_opening,
        rules.jokers / 4,
        rules.copies / 2 - 1,
        rules.ace == "wrap",
        rules.ace == "high_or_low",
        rules.distinct_suits,
    ]


def _table_row(situation: Situation, fit: float | None) -> Row:
    deck, stock, seats = len(situation.rules.deck), situation.stock, len(situation.sizes)
    return [
        *_rules_row(situation.rules),
        *(seats / 3 - 1, seats == 2, 2 * stock / deck, log1p(stock) / 3),
        *(stock == 0, stock == 1, stock == 2, stock == 3, min(stock / seats, 6) / 3),
        *(3 * len(situation.table) / deck, log1p(len(situation.table)) / 3),
        *(situation.passes / seats, situation.passes == seats - 1),
        *(fit is None, 2 * (fit or 0.0)),
    ]


def _seat_row(situation: Situation, seat: int) -> Row:
    seats, size, cap = len(situation.sizes), situation.sizes[seat], situation.rules.max_play
    wait, stock = (seat - situation.seat) % seats, situation.stock
    first_at_empty_stock = (wait - stock) % seats if stock < 3 * seats else -1
    return [
        *(wait == 0, wait == 1, wait == seats - 1, wait / seats),
        *(first_at_empty_stock == 0, first_at_empty_stock == 1, stock <= wait),
        *(min(size, 60) / 20, log(size) / 2, 1 / size, situation.opened[seat]),
        *((log1p(size - cap), 1.0) if cap and size > cap else (0.0, 0.0)),
    ]


def _habits_row(habits: Habits | None, rules: Rules, gain: float) -> Row:
    if habits is None:
        return [0.0] * 14
    moves, plays, singles, cards, last, idle, passed_over, _ = habits
    return [
        *(1.0, min(moves, 60) / 20, 2 * plays / (moves + 1), log1p(plays) / 2),
        *(singles / (plays + 1), log1p(cards / (plays or 1)) / 2),
        *(last == 1, min(last, 9) / 5, plays == 1 and not idle),
        *(idle == 1, log1p(idle) / 2, min(idle, 40) / 20),
        *(log1p(passed_over / len(rules.deck)), 4 * gain),
    ]


def _hand_row(hand: Prospects | None, size: int, rules: Rules, rivals: list[float]) -> Row:
    if hand is None:
        return [0.0] * 18
    stuck, cap = hand.stuck, rules.max_play or size
    mean = log_stuck = log_free = turns = 0.0
    for count, chance in stuck.items():
        mean += chance * count
        log_stuck += chance * log1p(count)
        log_free += chance * log1p(size - count)
        turns += chance * -((count - size) // cap)
    return [
        *(1.0, hand.is_guess, min(mean, 30) / 5, log_stuck, log_free / 2, min(turns, 6) / 2),
        *(stuck.get(0, 0.0), stuck.get(1, 0.0), stuck.get(2, 0.0), stuck.get(size, 0.0)),
        *(stuck.get(0, 0.0) * (size <= cap) * hand.can_open, hand.can_open, hand.jokers / 2),
        *(min(hand.value, 600) / 100, log1p(hand.singles), min(hand.singles, 1)),
        tanh((min(rivals) - hand.value) / 4) if rivals else 0.0,
        tanh((min(rivals) - hand.value) / 40) if rivals else 0.0,
    ]


def _adviser_row(adviser: Adviser | None) -> Row:
    if adviser is None:
        return [0.0] * 6
    draw = adviser.draw
    better = sum([chance for change, chance in draw.items() if change < 0])
    mean = sum([change * chance for change, chance in draw.items()])
    return [1.0, adviser.is_drawing, 2 * better, 2 * draw.get(1, 0.0), 4 * draw.get(-2, 0.0), mean]


def _block_row(hand: Prospects | None, rival: Prospects | None) -> Row:
    if hand is None or hand.block is None:
        return [0.0] * 5
    lead = 0 if rival is None or rival.block is None else rival.block - hand.block
    spare = min(hand.value - hand.block, 200) / 100
    return [1.0, log1p(hand.block) / 2, tanh(lead / 6), tanh(lead / 40), spare]
