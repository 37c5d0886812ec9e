"""Each seat's value as an onlooker has it, who sees the hands and how each player has played."""

from collections.abc import Sequence

from analyzer.players.evaluator import inputs
from analyzer.players.evaluator.blocking import cheap_block, is_a_duel
from analyzer.players.evaluator.inputs import Row
from analyzer.players.evaluator.outlook import places
from analyzer.players.evaluator.situation import Situation


def counted_rows(situation: Situation) -> list[Row]:
    """With the sweep, and every hand known."""
    judge, table = situation.judge, situation.table
    fits, prospects = places(situation.rules, table), []
    hands = [hand for hand in situation.hands if hand is not None]
    for hand, opened in zip(hands, situation.opened, strict=True):
        stuck, can_open = len(hand) - judge.most(table, hand), opened or judge.opening(hand) > 0
        prospects.append(inputs.prospects_of(hand, stuck, can_open, judge, fits))
    for seat in range(2 if is_a_duel(situation) else 0):
        block = cheap_block(judge, table, hands[seat], hands[1 - seat])
        prospects[seat] = prospects[seat]._replace(block=judge.value(block) if block else None)
    return inputs.rows_of(situation, prospects, inputs.share_in(situation.unseen(), fits))


def rough_rows(situation: Situation, stuck: Sequence[int | None]) -> list[Row]:
    """Without the sweep. `stuck` is by seat, and None where there was no time to count."""
    prospects = [
        None
        if hand is None or count is None
        else inputs.prospects_of(hand, count, opened, situation.judge, b"")
        for hand, count, opened in zip(situation.hands, stuck, situation.opened, strict=True)
    ]
    return inputs.rows_of(situation, prospects, None)
