"""While a player may draw instead of playing: hold everything, and go out in one turn.

A card that can be played stays playable, nearly always, and on the table it helps the others.
"""

from analyzer.players.plays import goes_out, minus, smallest_opening
from benchmarks.rules_of_thumb.sight import Sight

FEW_CARDS = 5  # so many stuck, or in a rival's hand, and the end may be near
_GUESSES = 32
# What the rest of the round is worth in points, if it goes on: less with the cards laid down.
_HOLDING_WORTH, _SHEDDING_WORTH = 60, 25


def hold_or_play(sight: Sight) -> bytes:
    if not sight.opened[sight.seat]:
        return _open_or_wait(sight)
    if (cap := sight.rules.max_play) and len(sight.hand) >= cap:  # too many to go out at once
        return sight.largest_play
    if sight.rules.draw == "one" and _shedding_pays(sight):
        return sight.largest_play
    return b""


def _open_or_wait(sight: Sight) -> bytes:
    """An opening costs a draw and feeds the table, so it waits until it may soon be needed."""
    stuck = len(sight.hand) - sight.judge.most(sight.table, sight.hand)
    few_draws_left = sight.view.stock_size <= 2 * len(sight.sizes)
    if min(stuck, *sight.sizes) > FEW_CARDS and not few_draws_left and sight.rules.draw == "one":
        return b""
    if sight.rules.max_play:  # the one turn that has no cap
        return sight.largest_play
    return smallest_opening(sight.judge, sight.hand)


def _shedding_pays(sight: Sight) -> bool:
    """Weigh the points lost if someone goes out against the better chances if nobody does."""
    rivals = [
        seat
        for seat in sight.others
        if sight.view.opened[seat] and (sight.sizes[seat] < FEW_CARDS or sight.table_is_large)
    ]
    if not rivals:
        return False
    guesses = [sight.guess()[0] for _ in range(_GUESSES)]

    def risk(table: bytes) -> float:
        ends = (
            any(goes_out(sight.judge, table, hands[s], True) for s in rivals) for hands in guesses
        )
        return sum(ends) / len(guesses)

    if not (if_held := risk(sight.table)):
        return False
    shed, drawn = sight.largest_play, sight.judge.value(sight.unseen) / len(sight.unseen)
    if_shed = risk(sight.table + shed)
    holding = (1 - if_held) * _HOLDING_WORTH - if_held * (sight.judge.value(sight.hand) + drawn)
    return (1 - if_shed) * _SHEDDING_WORTH - if_shed * sight.judge.value(
        minus(sight.hand, shed)
    ) > holding
