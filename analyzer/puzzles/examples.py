"""Melds to teach with, made to fit a game's rules. Check one with `fit` before you show it."""

from collections.abc import Iterator

from analyzer.model.cards import CHANGE, DOUBLE, Card, Meld, Table, card_of, cards_in, without
from analyzer.model.melds import is_meld, meld_points
from analyzer.model.opening import is_opening
from analyzer.model.rules import Rules
from analyzer.model.runs import run_from, run_starts


def a_set(rules: Rules, rank: int, *suits: int) -> Meld:
    """In these suits, or else as small as a set may be."""
    rank = min(rank, rules.ranks)
    return tuple(
        card_of(rules.pieces, suit % rules.suits, rank) for suit in suits or range(rules.min_meld)
    )


def a_run(rules: Rules, suit: int, start: int, length: int) -> Meld:
    """It starts at another rank where that keeps it within the game's numbers."""
    start = max(min(start, rules.ranks - length + 1), 1 + (rules.ace == "high"))
    return run_from(suit % rules.suits, start, length, rules)


def fit(rules: Rules, *melds: Meld) -> bool:
    """Whether these are melds, and the deck has enough for all of them."""
    return all(is_meld(meld, rules) for meld in melds) and not without(cards_in(melds), rules.deck)


def an_opening(rules: Rules) -> Table:
    """Without jokers, and in short melds if possible. Gives () if none is found."""
    for longest in (rules.min_meld, rules.ranks):
        runs = [
            run_from(suit, start, length, rules)
            for length in range(rules.min_meld, longest + 1)
            for start in run_starts(length, rules)
            for suit in range(rules.suits)
        ]
        sets = [] if rules.opening_run else [a_set(rules, r + 1) for r in range(rules.ranks)]
        chosen: Table = ()
        for meld in sorted([*runs, *sets], key=lambda m: -meld_points(m, rules)) * rules.copies:
            if fit(rules, *chosen, meld):
                chosen = (*chosen, meld)
                if is_opening(chosen, rules):
                    return chosen
    return ()


def melds_with(joker: Card, rules: Rules) -> Iterator[Meld]:
    """Melds with this special joker."""
    return (meld for meld in tries_with(joker, rules) if fit(rules, meld))


def tries_with(joker: Card, rules: Rules) -> Table:
    """What a player might try with this special joker. Some are melds, and some are not."""
    size = max(rules.min_meld, 3)
    run, other = (a_run(rules, suit, 2, size + 1) for suit in (1, 0))
    pair = a_set(rules, 3, 1, 0)
    if joker == DOUBLE:
        too_many = a_set(rules, 3, *range(rules.suits - 1))
        return (run[0], joker, *run[3:]), (*pair, joker), (run[0], joker), (*too_many, joker)
    if joker == CHANGE:
        return (*run[:-2], joker, other[-1]), (*run[:-2], joker, run[-1]), (*pair, joker)
    side = run[: max(size // 2, 2)]
    return (*side, joker, *side[::-1]), (pair[0], joker, rules.joker), (pair[0], joker, pair[1])
