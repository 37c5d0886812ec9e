"""The keys that restrict a turn, and melds left alone, against a plain search."""

import os
from itertools import islice
from random import Random

import pytest

from analyzer import InputError, Position, max_cards, solve
from analyzer.model.cards import cards_in
from analyzer.model.notation.reading import format_table
from analyzer.model.referee import joker_fault
from analyzer.solver.solve import best_plays, finish, smallest_play
from tests.brute_force import BruteForce, ordered
from tests.plain_joker_rules import as_it_lies, explained, in_any_order, legal_plays
from tests.random_positions import random_position, random_rules, strict_rules

SEEDS = range(int(os.environ.get("RUMMY_TEST_SEEDS", 4)))


def small_positions(seed, count=25):
    rng = Random(seed)
    while count:
        rules = strict_rules(rng, random_rules(rng))
        position = random_position(rng, rules, rng.randint(1, 3), rng.randint(1, 6), wild=0.1)
        table = cards_in(position.table)
        size = len(table) + len(position.hand) + [*table, *position.hand].count(rules.joker)
        if rules.suits <= 5 and rules.joker in table and size <= (9 if rules.min_meld == 2 else 14):
            count -= 1
            yield rng, position


@pytest.mark.parametrize("seed", SEEDS)
def test_the_best_play(seed):
    for rng, position in small_positions(seed):
        alone = [meld for meld in position.table if rng.random() < 0.2]
        plays, value = legal_plays(position, alone), position.rules.hand_value
        if not alone:
            assert max_cards(position) == max(map(len, plays), default=0), position
        for objective, first, last in (("cards", len, value), ("points", value, len)):
            play = solve(position, objective=objective, leave=alone)
            scores = [(first(cards), melds, last(cards)) for cards, melds in plays.items()]
            best = max(scores, default=(0, len(position.table), 0))
            assert (first(play.played), play.melds_kept, last(play.played)) == best, position
            assert explained(position, play.played, play.table, as_it_lies), position


@pytest.mark.parametrize("seed", SEEDS)
def test_other_plays_and_drafts(seed):
    for rng, position in small_positions(1000 + seed, 15):
        plays = legal_plays(position)
        assert smallest_play(position).cards_played == min(map(len, plays), default=0), position
        listed = [play.cards_played for play in islice(best_plays(position), 4) if play.played]
        assert listed == sorted(map(len, plays), reverse=True)[:4], position
        # Any table of melds will do for a draft, legal or not.
        drafts = BruteForce(position).tables(ordered(cards_in(position.table)))
        play = finish(position, rng.choice(drafts))
        assert (play.cards_played if play else 0) == max(map(len, plays), default=0), position


@pytest.mark.parametrize("seed", SEEDS)
def test_the_referee(seed):
    for rng, position in small_positions(2000 + seed):
        search, rules = BruteForce(position), position.rules
        for played in list(search.plays())[:3] if position.may_manipulate else ():
            for heaps in search.tables(ordered([*cards_in(position.table), *played]))[:5]:
                laid = [rng.choice(sorted(in_any_order(heap, rules))) for heap in heaps]
                table = [tuple(card for card, _ in meld) for meld in laid]
                legal = explained(position, played, table, as_it_lies)
                assert (joker_fault(position, table) is None) == legal, (position, table)


def test_a_meld_left_alone_may_grow_but_not_break():
    position = Position.parse("r3-6 | kbo9", "k3 b3 r7 r9")
    assert solve(position).cards_played == 4
    play = solve(position, leave="r6 r5 r4 r3")
    assert format_table(play.table) == "r3 r4 r5 r6 r7 | k9 b9 o9 r9"
    with pytest.raises(InputError, match='leave: the table has no meld "r3 r4 r5"'):
        solve(position, leave="r3-5")
    with pytest.raises(InputError, match="no second meld"):
        solve(position, leave="r3-6 | r3-6")


@pytest.mark.parametrize("meld", ["j r7 r8", "r7 r8 j", "k5 j b5", "j k5 j"])
@pytest.mark.parametrize("moves", ["replace", "locked"])
def test_a_bound_joker_stays_where_it_lies(meld, moves):
    position = Position.parse(f"{meld} | o1-3", "o4", house={"joker_moves": moves})
    assert format_table(solve(position).table) == f"{meld} | o1 o2 o3 o4"
