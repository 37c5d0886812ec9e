"""The few turns that are worth comparing, out of the millions that a large hand may have."""

from itertools import islice

from analyzer.model.cards import JOKER_CODE
from analyzer.players.evaluator.situation import Situation
from analyzer.players.plays import (
    ONE,
    goes_out,
    largest_play,
    minus,
    single_cards,
    smallest_opening,
)

_MOST_SINGLES, _MOST_SMALL = 6, 3
_SMALL_HAND = 12  # with more cards, one that fits alone makes a small meld needless
_MANY_STUCK = 7


def candidates(situation: Situation, block: bytes = b"") -> list[bytes]:
    """The most cards first. No cards is a draw or a pass. See `Outlook.block` for `block`."""
    judge, table, hand = situation.judge, situation.table, situation.hand
    opened, cap = situation.opened[situation.seat], situation.rules.max_play
    if goes_out(judge, table, hand, opened):
        return [hand]
    if not (most := largest_play(judge, table, hand, opened)):
        return [b""]
    must_open = not opened and is_time_to_open(situation, judge.can_play(table, hand, len(hand)))
    plays = [most, *([] if situation.rules.must_play or must_open else [b""])]
    naturals = hand.replace(ONE[JOKER_CODE], b"")
    if not opened:
        plays.append(smallest_opening(judge, hand))
    elif block:
        plays += _around(situation, block)
    elif _is_far_from_out(situation, most):
        if JOKER_CODE in most:
            plays += filter(None, [largest_play(judge, table, naturals, True)])
    elif len(most) > 1 or len(hand) <= _SMALL_HAND:
        singles = single_cards(judge, table, naturals) or single_cards(judge, table, hand)
        plays += singles[:_MOST_SINGLES]
        if not singles or singles == [ONE[JOKER_CODE]] or len(hand) <= _SMALL_HAND:
            plays += _small_melds(situation, most, b"".join(singles))
        if JOKER_CODE in most:
            plays += filter(None, [largest_play(judge, table, naturals, True)])
        if singles and singles[-1] in most:  # keeping one card that fits saves a draw later
            plays += filter(None, [largest_play(judge, table, minus(hand, singles[-1]), True)])
        if cap and len(most) > 3:
            plays += filter(None, [judge.capped_play(table, hand, len(most) - 2)])
    return list(dict.fromkeys(map(judge.by_value, plays)))


def _around(situation: Situation, block: bytes) -> list[bytes]:
    """Plays that keep the block, and a few single cards that need a new one."""
    judge, table = situation.judge, situation.table
    spare = minus(situation.hand, block)
    most, singles = largest_play(judge, table, spare, True), single_cards(judge, table, spare)
    small = singles[:_MOST_SINGLES] or _small_melds(situation, most, b"")
    return [*filter(None, [most]), *small, *single_cards(judge, table, block)[:_MOST_SMALL]]


def _is_far_from_out(situation: Situation, most: bytes) -> bool:
    """A small play saves a draw, which is worth nothing to a hand that needs many more cards."""
    rules, seats = situation.rules, len(situation.sizes)
    may_draw = not rules.must_play and not rules.max_play and situation.stock > 2 * seats
    return may_draw and len(situation.hand) - len(most) >= _MANY_STUCK


def is_time_to_open(situation: Situation, is_nearly_out: bool) -> bool:
    """Each delay costs little, so by value alone an opening may be put off once too often."""
    if situation.opened[situation.seat] or situation.rules.manipulate_after_opening:
        return False
    return situation.stock <= len(situation.sizes) + 2 or is_nearly_out


def _small_melds(situation: Situation, most: bytes, singles: bytes) -> list[bytes]:
    """Parts of the largest play that can spare no card, around its highest cards."""
    judge, plays = situation.judge, list[bytes]()
    cards = judge.by_value(most)[::-1].translate(None, singles + ONE[JOKER_CODE])
    fresh = (code for code in cards if not any(code in play for play in plays))
    for code in islice(fresh, _MOST_SMALL):
        helpers = bytes(sorted(minus(most, ONE[code]), key=lambda other: other != JOKER_CODE))
        plays.append(ONE[code] + judge.fewest_helpers(situation.table + ONE[code], helpers))
    return plays
