"""Comparing plays by playouts, where other players' cards are hidden."""

from itertools import islice

from analyzer.players.plays import every_play, single_cards, smallest_opening
from benchmarks.rules_of_thumb.playout import Playout
from benchmarks.rules_of_thumb.sight import Sight

POINTS_PER_WIN = 300  # how many points the expert would give to win the round
_MOST_PLAYS = 12
ROUNDS_AHEAD = 2  # further playouts add more noise than knowledge
_MARGIN = 0.005  # the lead in chances that it takes to turn down the most cards


def compare_plays(sight: Sight) -> bytes:
    """The play, or pass, that does best over many guesses at the hidden cards."""
    judge, effort = sight.judge, sight.effort
    plays = some_plays(sight, _MOST_PLAYS, judge.asked + effort // 10)
    totals, guesses, start = dict.fromkeys(plays, 0.0), 0, judge.asked
    # In three heats, with the weaker half dropped each time. The most cards stay as the measure.
    for heat in (1, 2, 3):
        while len(plays) > 1 and judge.asked < start + effort * heat // 3:
            hands, stock = sight.guess()
            for play in plays:
                totals[play] += worth(play_out(sight, play, hands, stock), sight.seat)
            guesses += 1
        ranked = sorted(plays[1:], key=lambda play: -totals[play])
        plays = [plays[0], *ranked[: (len(ranked) + 1) // 2]]
    if len(plays) > 1 and totals[plays[1]] > totals[plays[0]] + _MARGIN * guesses:
        return plays[1]
    return plays[0]


def some_plays(sight: Sight, count: int, stop: int) -> list[bytes]:
    """The most cards first; then a pass if allowed, the smallest plays, and any others."""
    judge, table, hand, opened = sight.judge, sight.table, sight.hand, sight.opened[sight.seat]
    passes = [] if sight.rules.must_play else [b""]
    small = single_cards(judge, table, hand) if opened else [smallest_opening(judge, hand)]
    others = islice(every_play(judge, table, hand, opened, stop), count)
    plays = [sight.largest_play, *passes, *small[: count // 2], *others]
    return list(dict.fromkeys(map(judge.by_value, plays)))[:count]


def play_out(sight: Sight, play: bytes, hands: list[bytes], stock: list[int]) -> Playout:
    playout = Playout(
        sight.judge, sight.table, hands[:], sight.opened[:], stock[:], sight.seat, sight.view.passes
    )
    playout.end_turn(play)
    playout.play_on(ROUNDS_AHEAD * len(hands) if stock else None)
    return playout


def worth(playout: Playout, seat: int) -> float:
    """The chance to win, and the points too if the playout reached the end."""
    points = playout.points(seat) if playout.is_over else 0
    return playout.chance(seat) + points / POINTS_PER_WIN
