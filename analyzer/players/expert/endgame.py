"""Two players and an empty stock: no card is hidden, so the rest of the round can be searched."""

from collections.abc import Iterator
from typing import NamedTuple

from analyzer.players.expert.choice import Choice, Why
from analyzer.players.expert.compare import play_out, some_plays, worth
from analyzer.players.expert.plays import (
    ONE,
    every_play,
    goes_out,
    largest_play,
    minus,
)
from analyzer.players.expert.sight import Sight
from analyzer.solver.sweep.counting import Judge

WIN, DRAW, LOSS = 1, 0, -1
_FEWEST_PLAYS, _MOST_PLAYS = 3, 40  # to weigh; the first three are the most, a pass and one card
_PROVABLE = 40  # cards in both hands; with more, a proof is found at once or not at all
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


def search_endgame(sight: Sight) -> Choice:
    """A proved win; failing that, what does best against a rival who plays the most cards."""
    judge, rival = sight.judge, sight.others[0]
    opened, passed = (sight.opened[sight.seat], sight.opened[rival]), sight.view.passes > 0
    turn = Turn(sight.table, sight.hand, judge.by_value(sight.unseen), *opened, passed)
    worths = _against_most_cards(sight, turn)
    plays = sorted(worths, key=lambda play: -worths[play])
    if sight.rules.manipulate_after_opening and not all(opened):
        return Choice(Why.SEARCHED, plays[0])  # the sweep misses such openings, so proves nothing
    share = 2 if len(turn.hand + turn.other) <= _PROVABLE else 32
    prover, results, stop = Prover(judge), {}, judge.asked + sight.effort // share
    for play in plays:
        results[play] = prover.result_of(turn, play, (stop - judge.asked) // 3)
        if results[play] == WIN:
            return Choice(Why.PROVED if sight.sees_exactly else Why.SEARCHED, play)
    best = max(plays, key=lambda play: _promise(results[play], worths[play] >= 1))
    blocks = _lets_out(judge, turn, sight.largest_play) and not _lets_out(judge, turn, best)
    return Choice(Why.BLOCK if blocks else Why.SEARCHED, best)


def _against_most_cards(sight: Sight, turn: Turn) -> dict[bytes, float]:
    """What each candidate is worth if both sides play the most cards after it."""
    hands = [turn.hand, turn.other] if sight.seat == 0 else [turn.other, turn.hand]
    stop = sight.judge.asked + sight.effort // 2
    worths: dict[bytes, float] = {}
    for play in _candidates(sight, turn, stop):
        if play not in worths:
            worths[play] = worth(play_out(sight, play, hands, []), sight.seat)
        if sight.judge.asked >= stop and len(worths) >= _FEWEST_PLAYS:
            break
    return worths


def _promise(result: int | None, beats_most_cards: bool) -> int:
    """Rank turns that are not proved to win: a sure draw beats a win that needs a mistake."""
    if result == LOSS:
        return 2 if beats_most_cards else 0
    return 4 if beats_most_cards else 3 if result == DRAW else 1


def _lets_out(judge: Judge, turn: Turn, play: bytes) -> bool:
    return goes_out(judge, turn.table + play, turn.other, turn.other_opened)


def _candidates(sight: Sight, turn: Turn, stop: int) -> Iterator[bytes]:
    """A spread of plays, then the most cards with one held back that the rival may need."""
    judge = sight.judge
    yield from some_plays(sight, _MOST_PLAYS, (judge.asked + stop) // 2)
    for code in dict.fromkeys(judge.by_value(sight.largest_play)):
        rest = turn.hand.replace(ONE[code], b"")
        if play := largest_play(judge, turn.table, rest, turn.opened):
            yield judge.by_value(play)
