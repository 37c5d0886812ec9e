"""Repairs and simplest plays, against a search over every way to lay the cards out."""

import random
from functools import cache
from itertools import combinations, permutations

import pytest

from analyzer import InputError, Position, Rules, repair, solve, steps_of
from analyzer.explain.repair import best_finish, repair_position
from analyzer.explain.step import parts_of
from analyzer.model.cards import cards_in, in_order, without
from analyzer.model.melds import is_meld
from analyzer.model.referee import play_fault
from analyzer.solver.fewest_moves import cards_moved
from tests.explain.test_steps import assert_replays
from tests.random_positions import random_position, random_rules, strict_rules


@cache
def layouts(cards, rules):
    if not cards:
        return [()]
    sizes = range(rules.min_meld - 1, len(cards))
    melds = {(cards[0], *rest) for size in sizes for rest in combinations(cards[1:], size)}
    return [
        (meld, *others)
        for meld in melds
        if is_meld(meld, rules)
        for others in layouts(without(cards, meld), rules)
    ]


@cache
def moves(old, new):
    new = [*new, *[()] * (len(old) - len(new))]
    leaving = (map(without, old, order) for order in permutations(new, len(old)))
    return min(sum(map(len, each)) for each in leaving)


def subsets(cards):
    return {some for size in range(len(cards) + 1) for some in combinations(cards, size)}


def small_rules(rng):
    while (rules := random_rules(rng)).min_meld > 3:
        pass
    return rules.with_house({"jokers_per_meld": rng.choice([None, None, 1])})


@pytest.mark.parametrize("seed", range(6))
def test_a_repair_removes_then_adds_then_moves_the_fewest(seed):
    rng = random.Random(seed)
    for _ in range(10):
        whole = random_position(rng, small_rules(rng), 2, 3)
        rules, cards = whole.rules, [*cards_in(whole.table)[:6], *whole.hand]
        if rng.random() < 0.5:
            rng.shuffle(cards)
        hand, cards = in_order(cards[:2]), cards[2:]
        entries = [" ".join(cards[at : at + 3]) for at in range(0, len(cards), 3)]
        found = repair(entries, hand, rules)
        old, on_table = found.position.entries, in_order(cards)
        ways = sorted(
            (len(on_table) - len(kept), len(added), in_order(kept + added))
            for kept in subsets(on_table)
            for added in subsets(hand)
        )
        least = next(way[:2] for way in ways if layouts(way[2], rules))
        tables = [table for way in ways if way[:2] == least for table in layouts(way[2], rules)]
        best = (*least, min(moves(old, table) for table in tables))
        assert (len(found.removed), len(found.added), moves(old, found.table)) == best
        assert found.moved == best[2] - best[0]
        assert all(is_meld(meld, rules) for meld in found.table)
        if found.steps:
            assert sorted(filter(None, found.steps[-1].table)) == sorted(found.table)
            assert all(step.text for step in found.steps)


@pytest.mark.parametrize("seed", range(6))
def test_the_simplest_play_moves_the_fewest(seed):
    rng = random.Random(seed)
    for _ in range(12):
        position = random_position(rng, small_rules(rng).with_house({"opening_points": 0}), 2, 4)
        if len(cards_in(position.table)) > 8:
            position = Position(rules=position.rules, table=position.table[:1], hand=position.hand)
        best, simple = solve(position), solve(position, simplest=True)
        assert simple.cards_played == best.cards_played
        assert cards_moved(position.table, simple.table) == min(
            moves(position.table, table)
            for played in combinations(position.hand, best.cards_played)
            for table in layouts(in_order([*cards_in(position.table), *played]), position.rules)
        )


@pytest.mark.parametrize("seed", range(6))
def test_under_any_house_rules_the_simplest_play_is_legal_and_has_parts_to_stop_at(seed):
    rng = random.Random(seed)
    for _ in range(12):
        position = random_position(rng, strict_rules(rng, small_rules(rng)), 4, 7)
        pins = {
            "leave": position.table[: rng.randint(0, 1)],
            "keep": position.hand[: rng.randint(0, 1)],
        }
        best, simple = solve(position, **pins), solve(position, **pins, simplest=True)
        assert simple.cards_played == best.cards_played and simple.notes == best.notes
        assert cards_moved(position.table, simple.table) <= cards_moved(position.table, best.table)
        assert_replays(simple)
        steps, done = steps_of(simple), 0
        for count in parts_of(position, steps):
            done += count
            assert play_fault(position, list(filter(None, steps[done - 1].table))) is None
        assert done == len(steps)


@pytest.mark.parametrize("seed", range(4))
def test_a_messed_up_table_is_put_right_under_bound_jokers(seed):
    rng = random.Random(seed)
    for _ in range(10):
        position = random_position(rng, strict_rules(rng, small_rules(rng)), 4, 3, wild=0.08)
        heap = cards_in(position.table[:2])
        rng.shuffle(heap)
        entries = [*position.table[2:], heap[:2], heap[3:]]
        found = repair([" ".join(e) for e in entries if e], position.hand, position.rules)
        was = [*cards_in(entries), *found.added]
        assert in_order([*cards_in(found.table), *found.removed]) == in_order(was)
        assert sorted(
            filter(None, found.steps[-1].table if found.steps else found.table)
        ) == sorted(found.table)


def test_with_no_hand_the_table_is_mended_in_the_fewest_moves():
    found = repair("r3 r4 | r5 k5 b5 o5 | k9 k10 | k11 b11 o11 r11")
    assert (found.added, found.removed, found.text) == ((), (), "Move 2 tiles on the table.")
    assert [step.text for step in found.steps] == [
        "Take the red 5 from the fives, and put it after red 3–4",
        "Take the black 11 from the elevens, and put it after black 9–10",
    ]


def test_as_few_tiles_as_possible_go_back():
    found = repair("r3 r4 | r6 r7 | r5 k5 b5")
    assert found.removed == ("k5", "b5") and found.steps[0].kind == "remove"
    assert found.text.startswith("No legal table has everything: black and blue 5 have to go back.")


def test_the_hand_finishes_the_move_and_solve_says_that_it_can():
    table, hand = "r3 r4 | r5 k5 b5 | k9 k10 k11", "r2 k1"
    assert repair(table, hand).added == ("r2",)
    with pytest.raises(InputError, match='The hand can mend it, and "repair" shows how'):
        solve(Position.parse(table, hand))
    with pytest.raises(InputError, match='"repair" shows what has to go back'):
        solve(Position.parse(table, "k1"))


def test_the_best_finish_plays_the_most_tiles():
    position = Position.parse("k1 k2", "k3 k5 j r1 o1")
    assert len(repair_position(position).added) == 1
    assert best_finish(position).added == position.hand
    assert best_finish(Position.parse("k1 k2", "r9")) is None


def test_a_legal_table_needs_nothing():
    found = repair("r4-6", "r7", Rules.preset("rummikub"))
    assert (found.steps, found.added, found.text) == ((), (), "The table is legal as it lies.")
