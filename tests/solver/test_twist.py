"""The special jokers and the rules for openings, against a plain search."""

import os
import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from analyzer import InputError, Position, Rules, check_move, max_cards, repair, solve
from analyzer.model.cards import cards_in, in_order, without
from analyzer.model.melds import arrange, is_meld, meld_points, read_meld
from analyzer.model.notation.reading import parse_cards
from analyzer.model.referee import meld_fault
from tests.explain.test_steps import assert_replays
from tests.plain_twist_rules import Search

TWIST = Rules.preset("rummikub-twist")
SEEDS = range(int(os.environ.get("RUMMY_TEST_SEEDS", 8)))


@pytest.mark.parametrize(
    ("meld", "points"),
    [
        *[("b2 double b5", 14), ("b3 r3 double", 12), ("b3 b4 change r6", 18)],
        *[("b3 b4 change", 12), ("b2 b3 mirror b3 b2", 10), ("r7 mirror r7", 14)],
        *[("b4 r4 mirror r4 j", 16), ("b2 double mirror b4 b3 b2", 18)],
        ("b3 change change b6", 18),
    ],
)
def test_the_rule_books_melds_are_read_as_they_lie(meld, points):
    reading = read_meld(cards := parse_cards(meld, TWIST), TWIST)
    assert (reading.cards, reading.points) == (cards, points)


@pytest.mark.parametrize(
    ("typed", "meld"),
    [
        ("b11 b12 double", "double b11 b12"),
        ("Double joker, blue 2, blue 3", "b2 b3 double"),
        ("b2 b3 mirror b2 b3", "b2 b3 mirror b3 b2"),
        ("r6 b3 b4 colour-change joker", "b3 b4 change r6"),
    ],
)
def test_a_meld_typed_in_another_order_is_put_in_order(typed, meld):
    position = Position.parse(typed)
    assert (position.rules, position.table) == (TWIST, (tuple(meld.split()),))


@pytest.mark.parametrize(
    ("heap", "words"),
    [
        ("b3 double", "at least 3 tiles"),
        ("b3 r3 k3 double", "two missing colours"),
        ("b3 double b5", "two numbers in a row"),
        ("b3 double b9", "gap"),
        ("b3 change b5", "must change its colour"),
        ("b3 r3 change", "runs only"),
        ("b3 change r9", "must follow on"),
        ("r7 mirror b7", "must be the same"),
        ("r7 mirror change", "cannot lie with a colour-change joker"),
    ],
)
def test_the_referee_says_what_is_wrong_with_a_special_joker(heap, words):
    assert words in meld_fault(parse_cards(heap, TWIST), TWIST)


@pytest.mark.parametrize("written", [{"hand": "r4 double"}, {"table": "r4 r5 double"}])
def test_a_game_without_them_says_so(written):
    with pytest.raises(InputError, match="double joker: 1 in play, but this game has none"):
        Position.parse(**written, rules="rummikub")


def random_case(rng):
    house = {
        "ranks": rng.randint(4, 7),
        "suits": rng.choice([3, 4, 4, 4]),
        "min_meld": rng.choice([2, 3, 3, 3, 3, 4]),
        "ace": rng.choice(["low", "low", "high"]),
        "opening_points": rng.choice([0, 10, 18]),
        "opening_run": rng.random() < 0.4,
        "opening_jokers": rng.random() < 0.7,
        "manipulate_after_opening": rng.random() < 0.5,
        "max_play": rng.choice([None, None, 4]),
        "joker_value": rng.choice([2, 30]),
        "hand_size": 1,
    }
    rules = Rules.preset(rng.choice(["rummikub-twist"] * 3 + ["rummikub"]), house)
    suit, rank = rng.randrange(rules.suits), rng.randint(1, rules.ranks)
    naturals = [t for t in rules.deck if t.rank and (t.suit == suit or abs(t.rank - rank) < 2)]
    jokers = rng.sample(
        [t for t in rules.deck if t.is_joker], rng.randint(1, 3 if rules.special_jokers else 2)
    )
    tiles = jokers + rng.sample(naturals, 9 - len(jokers))
    search, table = Search(tiles, rules), []
    for meld in rng.sample(sorted(search.melds), min(len(search.melds), 6)):
        if len(table) < 2 and len(tiles) - len(meld) >= 2 and not without(meld, tiles):
            table.append(" ".join(meld))
            tiles = without(tiles, meld)
    return Position.parse(table, " ".join(tiles), rules, rng.random() < 0.6), search


def subsets(tiles):
    return {some for size in range(len(tiles) + 1) for some in combinations(tiles, size)}


def best_by_search(position, search, size, leave):
    """The size of the best play, and the most melds that it can keep."""
    old, cap, best = position.table, position.rules.max_play, (0, len(position.table))
    for played in subsets(position.hand):
        if position.must_open and not position.may_manipulate:
            best = max(best, (size(played) * search.opens(played), len(old)))
        elif (
            any(map(search.opens, subsets(played)))
            if position.must_open
            else len(played) <= (cap or 99)
        ):
            for layout in search.layouts(tuple(sorted([*cards_in(old), *played]))):
                for order in permutations([*layout, (), ()], len(old)):
                    kept = [not Counter(a) - Counter(b) for a, b in zip(old, order, strict=True)]
                    if all(kept[: len(leave)]):
                        best = max(best, (size(played), sum(kept)))
    return best


@pytest.mark.parametrize("seed", SEEDS)
def test_the_solver_and_the_referee_agree_with_a_plain_search(seed):
    rng = random.Random(seed)
    for _ in range(10):
        position, search = random_case(rng)
        rules, tiles = position.rules, in_order([*cards_in(position.entries), *position.hand])
        assert not position.loose
        for some in subsets(tiles):
            ways = search.melds.get(tuple(sorted(some)), ())
            assert is_meld(some, rules) == bool(ways), some
            assert meld_points(some, rules) == max((points for _, points in ways), default=0), some
            if ways:
                assert read_meld(laid := arrange(some, rules), rules).cards == laid
        objective, leave = rng.choice(["cards", "points"]), position.table[: rng.random() < 0.3]
        size = len if objective == "cards" else rules.hand_value
        play = solve(position, objective=objective, leave=leave)
        found = size(play.played), play.melds_kept
        assert found == best_by_search(position, search, size, leave), (position, objective, leave)
        assert_replays(play)
        assert check_move(position, [" ".join(m) for m in play.table]).legal == bool(play.played)
        if objective == "cards" and not leave:
            assert max_cards(position) == solve(position, simplest=True).cards_played == found[0]


def test_a_mirror_as_long_as_a_whole_run_still_keeps_its_old_meld():
    position = Position.parse("b5 mirror b5", "o5 o5", TWIST, house={"ranks": 5, "hand_size": 1})
    assert solve(position, leave=position.table).melds_kept == 1


def test_a_broken_twist_table_is_put_right():
    found = repair("b3 b4 change | r6 | r7 mirror | k12", "r7 o9")
    assert (found.removed, found.added) == (("k12",), ("r7",))
