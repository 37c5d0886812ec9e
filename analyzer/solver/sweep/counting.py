"""Exact answers to "how many of these cards can be played?", by the sweep or else by CP-SAT."""

from collections.abc import Iterable

from analyzer.model.cards import Card
from analyzer.model.errors import SolverError
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.solver.solve import TIME_LIMIT, solve
from analyzer.solver.sweep.engine import kernel

_ACES = {"low": 0, "high_or_low": 1, "wrap": 2}
_MOST_CARDS = 250  # in a hand, since a state has eight bits for the cards kept
_NO_ANSWER = -2  # as the sweep says when its board is too small
WHILE_COMPILING = 50  # questions that CP-SAT answers for one judge, at about 5 ms each


class StillCompilingError(Exception):
    """A judge was asked more than CP-SAT can answer without a pause, during the warm-up."""


def max_cards(position: Position, time_limit: float = TIME_LIMIT) -> int:
    """The most cards that the player can play: `solve(position).cards_played`, but far faster.

    Where CP-SAT has to answer and cannot within `time_limit` seconds, it raises `SolverError`.
    """
    game, opening = _game(position.rules), 0
    if game and not position.loose and len(position.hand) <= _MOST_CARDS and (sweep := kernel()):
        hand = bytes([card.code for card in position.hand])
        if position.must_open:
            table, opening = b"", position.rules.opening_points
        else:
            table = bytes([card.code for meld in position.table for card in meld])
        count = sweep(table, hand, game, opening, 1, _MOST_CARDS)
        if count == 0 or (count > 0 and not (opening and position.may_manipulate)):
            return count
    return _by_cp_sat(position, (), time_limit)


def _game(rules: Rules) -> int:
    """The rules as the sweep takes them; 0 if they are outside its range."""
    if rules.suits != 4 or rules.min_meld != 3 or rules.ranks < 5:
        return 0
    if rules.copies + rules.jokers > 7:
        return 0
    return rules.ranks << 3 | _ACES[rules.ace] << 1 | rules.distinct_suits


def _by_cp_sat(
    position: Position, play: tuple[Card, ...] = (), time_limit: float = TIME_LIMIT
) -> int:
    best = solve(position, play=play, time_limit=time_limit)
    if best.status != "optimal":
        raise SolverError("the time limit came before the best play was proved")
    return best.cards_played


def codes(cards: Iterable[Card]) -> bytes:
    """Cards as look-ahead holds them: quick to join, to compare and to hand to the sweep."""
    return bytes([card.code for card in cards])


class Judge:
    """Questions about heaps of cards, for look-ahead. A table need not be in melds.

    The answers are exact, so they do not depend on whether the sweep or CP-SAT gave them.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.asked = 0  # questions so far: the measure of a player's effort
        self._game = _game(rules)

    @property
    def is_fast(self) -> bool:
        """Whether these rules are in the sweep's range."""
        return bool(self._game)

    def cards(self, heap: bytes) -> tuple[Card, ...]:
        by_code = {card.code: card for card in (*self.rules.faces, self.rules.joker)}
        return tuple(by_code[code] for code in heap)

    def fits(self, heap: bytes) -> bool:
        """Whether all these cards can be laid out in melds."""
        return self._most(heap, b"", 0, 0) == 0

    def most(self, table: bytes, hand: bytes) -> int:
        """The most cards of the hand that can join the table; -1 if the table cannot stand."""
        return self._most(table, hand, 0, len(hand))

    def can_play(self, table: bytes, hand: bytes, count: int = 1) -> bool:
        """Whether at least this many cards of the hand can join the table."""
        return self._most(table, hand, count, count) == count

    def opening(self, hand: bytes) -> int:
        """The most cards in an opening from this hand alone; 0 if it has none."""
        self.asked += 1
        count = self._sweep(b"", hand, self.rules.opening_points, 1, len(hand))
        if count != _NO_ANSWER:
            return count
        return _by_cp_sat(Position(rules=self.rules, hand=self.cards(hand), opened=False))

    def _most(self, table: bytes, hand: bytes, fewest: int, enough: int) -> int:
        self.asked += 1
        count = self._sweep(table, hand, 0, fewest, enough)
        if count != _NO_ANSWER:
            return count
        position = Position(rules=self.rules, hand=self.cards(table + hand))
        count = _by_cp_sat(position, self.cards(table)) - len(table)
        return max(min(count, enough), fewest - 1)

    def _sweep(self, table: bytes, hand: bytes, opening: int, fewest: int, enough: int) -> int:
        if self._game and len(hand) <= _MOST_CARDS:
            if sweep := kernel():
                return sweep(table, hand, self._game, opening, fewest, enough)
            if self.asked > WHILE_COMPILING:
                raise StillCompilingError
        return _NO_ANSWER
