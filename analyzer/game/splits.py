"""A heap of one suit that is two runs, as when a duplicate is dropped into a long run."""

from analyzer.model.cards import Meld, Table, without
from analyzer.model.melds import arrange, is_meld, read_meld
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts


def split_run(cards: Meld, rules: Rules) -> Table:
    """Two runs from cards of one suit that are no meld together; () if there are none."""
    naturals = [card for card in cards if not card.is_joker]
    if len({card.suit for card in naturals}) != 1 or is_meld(cards, rules):
        return ()
    for length in range(rules.min_meld, len(cards) - rules.min_meld + 1):
        for start in run_starts(length, rules):
            span = run_from(naturals[0].suit, start, length, rules)
            missing = without(span, naturals)
            first = without(span, missing) + (rules.joker,) * len(missing)
            second = read_meld(without(cards, first), rules)
            if not without(first, cards) and second and second.kind == "run":
                runs = [(start, arrange(first, rules)), (second.stands_for[0].rank, second.cards)]
                return tuple(run for _, run in sorted(runs))
    return ()
