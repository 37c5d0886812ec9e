"""Two players and an empty stock: no card is hidden, so the rest of the round can be searched."""

from collections.abc import Iterator

from analyzer.players.expert.endgame import DRAW, LOSS, WIN, Prover, Turn
from analyzer.players.plays import (
    ONE,
    largest_play,
)
from benchmarks.rules_of_thumb.compare import play_out, some_plays, worth
from benchmarks.rules_of_thumb.sight import Sight

_FEWEST_PLAYS, _MOST_PLAYS = 3, 40  # to weigh; the first three are the most, a pass and one card
_PROVABLE = 40  # cards in both hands; with more, a proof is found at once or not at all


def search_endgame(sight: Sight) -> bytes:
    """A proved win; failing that, what does best against a rival who plays the most cards."""
    judge, rival = sight.judge, sight.others[0]
    opened, passed = (sight.opened[sight.seat], sight.opened[rival]), sight.view.passes > 0
    turn = Turn(sight.table, sight.hand, judge.by_value(sight.unseen), *opened, passed)
    worths = _against_most_cards(sight, turn)
    plays = sorted(worths, key=lambda play: -worths[play])
    if sight.rules.manipulate_after_opening and not all(opened):
        return plays[0]  # the sweep misses such openings, so proves nothing
    share = 2 if len(turn.hand + turn.other) <= _PROVABLE else 32
    prover, results, stop = Prover(judge), {}, judge.asked + sight.effort // share
    for play in plays:
        results[play] = prover.result_of(turn, play, (stop - judge.asked) // 3)
        if results[play] == WIN:
            return play
    return max(plays, key=lambda play: _promise(results[play], worths[play] >= 1))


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


def _candidates(sight: Sight, turn: Turn, stop: int) -> Iterator[bytes]:
    """A spread of plays, then the most cards with one held back that the rival may need."""
    judge = sight.judge
    yield from some_plays(sight, _MOST_PLAYS, (judge.asked + stop) // 2)
    for code in dict.fromkeys(judge.by_value(sight.largest_play)):
        rest = turn.hand.replace(ONE[code], b"")
        if play := largest_play(judge, turn.table, rest, turn.opened):
            yield judge.by_value(play)
