"""Two players and an empty stock: no card is hidden, so the rest of the round can be searched."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from analyzer.model.errors import OutOfTimeError
from analyzer.players.evaluator.situation import Situation
from analyzer.players.plays import every_play, goes_out, largest_play, minus
from analyzer.solver.sweep.counting import Judge

WIN, DRAW, LOSS = 1, 0, -1
EFFORT = 5_000  # questions to the sweep for one move, under the presets
_PROVABLE = 40  # cards in both hands; with more, a proof is found at once or not at all
_MORE_PLAYS = 40  # to try for a win, beyond the evaluator's candidates
_DEEPEST = 100  # turns; only a huge deck has longer lines, and they would exhaust Python's stack


class Turn(NamedTuple):
    """A position, seen by the player to move."""

    table: bytes
    hand: bytes
    other: bytes
    opened: bool
    other_opened: bool
    other_passed: bool

    def after(self, play: bytes) -> "Turn":
        opened = self.opened or bool(play)
        left = minus(self.hand, play)
        return Turn(self.table + play, self.other, left, self.other_opened, opened, not play)


class _TooHardError(Exception):
    """The effort ran out before the result was proved."""


class Prover:
    """The result with best play on both sides, over every legal turn."""

    def __init__(self, judge: Judge) -> None:
        self.judge, self.stop = judge, 0
        self.known: dict[tuple[object, ...], int] = {}

    def result_of(self, turn: Turn, play: bytes, effort: int) -> int | None:
        """For the player who makes this play, or passes; None if that is not proved in time."""
        self.stop = self.judge.asked + effort
        try:
            return self._after(turn, play, 0)
        except _TooHardError:
            return None

    def _after(self, turn: Turn, play: bytes, depth: int) -> int:
        if not play and turn.other_passed:
            lead = self.judge.value(turn.other) - self.judge.value(turn.hand)
            return (lead > 0) - (lead < 0)
        following = turn.after(play)
        key = following[1:]  # the table is the rest of the deck
        if key not in self.known:
            self.known[key] = self._best(following, depth + 1)
        return -self.known[key]

    def _best(self, turn: Turn, depth: int) -> int:
        if goes_out(self.judge, turn.table, turn.hand, turn.opened):
            return WIN
        if depth > _DEEPEST:
            raise _TooHardError
        best = LOSS
        for play in self._turns(turn):
            best = max(best, self._after(turn, play, depth))
            if best == WIN:
                return WIN
        if self.judge.asked >= self.stop:  # so some plays may be missing
            raise _TooHardError
        return best

    def _turns(self, turn: Turn) -> Iterator[bytes]:
        """Every legal turn, the likeliest winners first."""
        judge, table, hand, opened = self.judge, turn.table, turn.hand, turn.opened
        may_pass = not judge.rules.must_play
        if may_pass and turn.other_passed:
            yield b""
        if judge.asked >= self.stop:
            return
        yield (most := largest_play(judge, table, hand, opened))
        if most and may_pass:
            yield b""
        yield from every_play(judge, table, hand, opened, self.stop)


def proved_results(now: Situation, plays: list[bytes]) -> dict[bytes, int]:
    """The results that can be proved for these plays and then others, up to the first win."""
    judge, rules, rival = now.judge, now.rules, now.others[0]
    if rules.manipulate_after_opening and not all(now.opened):
        return {}  # the sweep misses such openings, so it proves nothing
    opened = now.opened[now.seat], now.opened[rival]
    turn = Turn(now.table, now.hand, judge.by_value(now.unseen()), *opened, now.passes > 0)
    many_cards = rules.copies > 2 or rules.jokers > 2
    jokers_at_the_ace = rules.jokers > 0 and rules.ace != "low"
    effort = EFFORT >> 2 * (many_cards + jokers_at_the_ace) + rules.binds_jokers
    is_small = len(turn.hand + turn.other) <= _PROVABLE
    prover, results, stop = Prover(judge), {}, judge.asked + (effort if is_small else effort // 16)
    more = islice(every_play(judge, now.table, now.hand, opened[0], stop), _MORE_PLAYS * is_small)
    with suppress(OutOfTimeError):
        for play in chain(plays, map(judge.by_value, more)):
            if (result := prover.result_of(turn, play, (stop - judge.asked) // 3)) is not None:
                results[play] = result
            if result == WIN:
                break
    return results
