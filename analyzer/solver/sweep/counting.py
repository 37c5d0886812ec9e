"""Exact answers to "how many of these cards can be played?", by the sweep or else by CP-SAT."""

from dataclasses import replace
from functools import cached_property, lru_cache
from math import inf
from time import monotonic

from analyzer.language import say
from analyzer.model.cards import Card, Table, cards_in
from analyzer.model.declaring import OPENINGS
from analyzer.model.errors import OutOfTimeError
from analyzer.model.jokers import bound_melds, spare_cards
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.solver.sweep.compiling import Kernel
from analyzer.solver.sweep.engine import kernel
from analyzer.solver.sweep.marks import MOST_CARDS, NO_ANSWER, ONE, cards_of, game_of, minus
from analyzer.solver.sweep.marks import codes as codes
from analyzer.solver.sweep.starts import Starts
from analyzer.solver.task import TIME_LIMIT

WHILE_COMPILING = 50  # questions that CP-SAT answers for one judge, at about 5 ms each


class StillCompilingError(Exception):
    """A judge was asked more than CP-SAT can answer without a pause, during the warm-up."""


def max_cards(position: Position, time_limit: float = TIME_LIMIT) -> int:
    """The most cards that the player can play: `solve(position).cards_played`, but far faster.

    Where CP-SAT has to answer and cannot within `time_limit` seconds, it raises `SolverError`.
    """
    rules = position.rules
    game = game_of(rules)
    if game and not position.loose and len(position.hand) <= MOST_CARDS and (sweep := kernel()):
        hand = bytes([card.code for card in position.hand])
        if position.must_open:
            count = _opening(rules, hand, sweep, game)
        elif rules.max_play or rules.joker_moves != "free":
            count = _under_strict_rules(position, hand)
        else:
            # A bytearray is made in half the time of bytes.
            table = bytearray([card.code for meld in position.table for card in meld])
            count = sweep(table, hand, game, 0, 1, MOST_CARDS)
        if count == 0 or (count > 0 and not (rules.jokers_per_meld and _is_crowded(position))):
            return count
    return _by_cp_sat(position, (), time_limit)


def _opening(rules: Rules, hand: bytes, sweep: Kernel, game: int) -> int:
    if OPENINGS not in rules.engines:
        return NO_ANSWER
    count = sweep(b"", hand, game, rules.opening_points, 1, MOST_CARDS)
    return NO_ANSWER if count and rules.manipulate_after_opening else count


def _under_strict_rules(position: Position, hand: bytes) -> int:
    judge, cap = Judge(position.rules, position.table), position.rules.max_play
    count = judge.swept(judge.table, hand, 1, MOST_CARDS)
    if cap and count > cap:  # a larger play is no proof of one of just this size
        return cap if len(judge.capped_play(judge.table, hand, cap)) == cap else NO_ANSWER
    return count


def _is_crowded(position: Position) -> bool:
    """Whether there are more jokers than one meld may hold. The sweep's count is then a bound."""
    rules = position.rules
    jokers = [*cards_in(position.table), *position.hand].count(rules.joker)
    return jokers > (rules.jokers_per_meld or jokers)


def _by_cp_sat(
    position: Position, play: tuple[Card, ...] = (), time_limit: float = TIME_LIMIT
) -> int:
    from analyzer.solver.solve import solve  # which asks the sweep in its turn

    best = solve(position, play=play, time_limit=time_limit)
    if best.status != "optimal":
        raise OutOfTimeError(say("the time limit came before the best play was proved"))
    return best.cards_played


@lru_cache(maxsize=16)
def _values_by_code(rules: Rules) -> bytes:
    values = {card.code: rules.value_of(card) for card in rules.kinds}
    return bytes([values.get(code, 0) for code in range(256)])


class Judge:
    """Questions about heaps of cards, for look-ahead. A table need not be in melds.

    The answers are exact, so they do not depend on whether the sweep or CP-SAT gave them. They
    leave out `max_play` and `jokers_per_meld`. A heap that starts with `self.table` is those
    melds, bound jokers and all, and then cards played in this turn. Any other joker is free.
    """

    def __init__(self, rules: Rules, melds: Table = (), deadline: float = inf) -> None:
        """A question after the `deadline`, a time of `monotonic`, raises `OutOfTimeError`."""
        self.rules, self.deadline = rules, deadline
        self.asked = 0  # questions so far: the measure of a player's effort
        self.table = codes(cards_in(melds))
        self._game, self._melds = game_of(rules), melds
        self._starts = None
        if bound := bound_melds(melds, rules):
            self._starts = Starts(bound, rules.faces * len(bound) * 2, rules)
            self._unbound = minus(self.table, codes(cards_in(bound)))
            self._spare = codes(spare_cards(melds, rules))

    @property
    def is_fast(self) -> bool:
        """Whether these rules and melds are in the sweep's range."""
        return bool(self._game) and (self._starts is None or self._starts.are_exact)

    def cards(self, heap: bytes) -> tuple[Card, ...]:
        return cards_of(heap, self.rules)

    @cached_property
    def _values(self) -> bytes:
        return _values_by_code(self.rules)

    def value(self, heap: bytes) -> int:
        return sum(heap.translate(self._values))

    def by_value(self, heap: bytes) -> bytes:
        """The lowest first."""
        return bytes(sorted(sorted(heap), key=self._values.__getitem__))

    def fits(self, heap: bytes) -> bool:
        """Whether all these cards can be laid out in melds."""
        return self._most(heap, b"", 0, 0) == 0

    def most(self, table: bytes, hand: bytes, at_least: int = 0) -> int:
        """The most cards of the hand that can join the table.

        If `at_least` cannot be reached, or the table cannot stand, it gives `at_least - 1`.
        """
        return max(self._most(table, hand, at_least, len(hand)), at_least - 1)

    def can_play(self, table: bytes, hand: bytes, count: int = 1) -> bool:
        """Whether at least this many cards of the hand can join the table."""
        return self._most(table, hand, count, count) == count

    def opening(self, hand: bytes) -> int:
        """The most cards in an opening from this hand alone; 0 if it has none."""
        self.asked += 1
        if OPENINGS in self.rules.engines:
            count = self.swept(b"", hand, 1, len(hand), self.rules.opening_points)
            if count != NO_ANSWER:
                return count
        position = Position(rules=self._unlimited, hand=self.cards(hand), opened=False)
        return _by_cp_sat(position, (), self._seconds_left)

    def capped_play(self, table: bytes, hand: bytes, cap: int) -> bytes:
        """A play of up to `cap` cards, built from small ones; seldom smaller than it could be."""
        play = b""
        hand = bytes([c for c in hand if self.can_play(table + ONE[c], minus(hand, ONE[c]), 0)])
        for code in hand[::-1] * 2:  # a card may fit once others are down
            if len(play) == cap or code not in hand:
                continue
            heap, helpers = table + play + ONE[code], minus(hand, ONE[code])
            if self.fits(heap):
                helpers = b""
            elif len(play) + 2 > cap or not self.can_play(heap, helpers, 0):
                continue
            helpers = self.fewest_helpers(heap, helpers)
            if len(play) + 1 + len(helpers) <= cap:
                play, hand = play + ONE[code] + helpers, minus(hand, ONE[code] + helpers)
        return play

    def fewest_helpers(self, heap: bytes, helpers: bytes) -> bytes:
        """Of cards with which the heap can be laid out, some that can spare none."""
        for other in helpers:
            if self.can_play(heap, fewer := minus(helpers, ONE[other]), 0):
                helpers = fewer
        return helpers

    def swept(self, table: bytes, hand: bytes, fewest: int, enough: int, opening: int = 0) -> int:
        """The sweep's own answer, which may be NO_ANSWER."""
        if monotonic() > self.deadline:
            raise OutOfTimeError
        if self._game and len(hand) <= MOST_CARDS:
            if sweep := kernel():
                if self._starts is None or not table.startswith(self.table):
                    return sweep(table, hand, self._game, opening, fewest, enough)
                played = table[len(self.table) :]
                rest, spare = self._unbound + played, self._spare + played
                return self._starts.most(sweep, self._game, rest, spare, hand, fewest, enough)
            if self.asked > WHILE_COMPILING:
                raise StillCompilingError
        return NO_ANSWER

    @property
    def _seconds_left(self) -> float:
        return min(max(self.deadline - monotonic(), 1e-3), TIME_LIMIT)

    @cached_property
    def _unlimited(self) -> Rules:
        return replace(self.rules, max_play=None, jokers_per_meld=None)

    def _most(self, table: bytes, hand: bytes, fewest: int, enough: int) -> int:
        self.asked += 1
        count = self.swept(table, hand, fewest, enough)
        if count != NO_ANSWER:
            return count
        melds = self._melds if self._starts and table.startswith(self.table) else ()
        played = table[len(self.table) :] if melds else table
        position = Position(rules=self._unlimited, table=melds, hand=self.cards(played + hand))
        count = _by_cp_sat(position, self.cards(played), self._seconds_left) - len(played)
        return max(min(count, enough), fewest - 1)
