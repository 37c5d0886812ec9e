"""Two players and an empty stock: the cards to hold so that the other player cannot go out.

If both hold such cards to the end, the lower hand wins. So the cheaper block usually does.
"""

from itertools import groupby

from analyzer.model.cards import JOKER_CODE
from analyzer.players.evaluator.situation import Situation
from analyzer.players.plays import ONE, minus
from analyzer.solver.sweep.counting import Judge


def is_a_duel(situation: Situation) -> bool:
    """Whether no card is hidden, and either player could go out with any hand that fits."""
    is_bare = not situation.stock and len(situation.sizes) == 2
    return is_bare and all(situation.opened) and not situation.rules.max_play


def cheap_block(judge: Judge, table: bytes, hand: bytes, rival: bytes) -> bytes:
    """Cards of the hand without which the rival cannot go out, whatever else is laid down.

    It can spare none of them, and has as few points as two tries find. It is empty if the rival
    can go out already.
    """
    if judge.fits(due := table + rival):
        return b""
    highest_first = judge.by_value(hand)[::-1]
    jokers = ONE[JOKER_CODE] * hand.count(JOKER_CODE)
    orders = dict.fromkeys([highest_first, minus(highest_first, jokers) + jokers])
    return min((_needed(judge, due, order) for order in orders), key=judge.value)


def _needed(judge: Judge, due: bytes, cards: bytes) -> bytes:
    """Let the cards go in this order, and keep each that would let all of `due` be laid out."""
    gone = kept = b""
    for _, same_value in groupby(cards, key=lambda code: judge.value(ONE[code])):
        some = bytes(same_value)
        if not judge.can_play(due, gone + some, 0):
            gone += some
            continue
        for code in some:
            if judge.can_play(due, gone + ONE[code], 0):
                kept += ONE[code]
            else:
                gone += ONE[code]
    return kept
