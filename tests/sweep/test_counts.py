"""The sweep's counts are exact."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations_with_replacement, product
from pathlib import Path
from random import Random

import pytest

from analyzer.model.cards import cards_in
from analyzer.model.position import Position
from analyzer.model.rules import Rules
from analyzer.solver.sweep import counting, engine, max_cards
from analyzer.solver.sweep.counting import Judge, codes
from tests.random_positions import random_position, random_rules
from tests.sweep.in_range import by_cp_sat_alone, position_in_range, strict_position

FILES = sorted((Path(__file__).parent.parent / "positions").glob("*.jsonl"))


@pytest.fixture(autouse=True)
def compiled():
    """Load the sweep even if another test has left a warm-up running."""
    engine._load()


@pytest.fixture
def sweep_only(monkeypatch):
    monkeypatch.setattr(counting, "_by_cp_sat", lambda *_: pytest.fail("left to CP-SAT"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_known_count(path, request):
    # One has an opening with manipulation, and one a spare joker beside locked melds alone.
    # The sweep knows none of Twist's jokers.
    if path.stem not in ("known-traps", "joker-rules", "twist"):
        request.getfixturevalue("sweep_only")
    rows = map(json.loads, path.read_text().splitlines())
    counts = [row for row in rows if "cards_played" in row["expect"] and "objective" not in row]
    assert counts
    for row in counts:
        position = Position.parse(
            row["table"], row["hand"], row["rules"], row.get("opened", True), row.get("house")
        )
        assert max_cards(position) == row["expect"]["cards_played"], row["name"]


@pytest.mark.parametrize(
    ("table", "hand", "rules", "house", "opened", "count"),
    [
        # A spare joker has no place beside full sets alone.
        ("k5 b5 o5 r5", "j", "rummikub", {}, True, 0),
        ("k5 b5 o5 r5", "j j", "rummikub", {}, True, 2),
        ("k5 b5 o5 j", "r5", "rummikub", {}, True, 0),
        ("k5 b5 o5 r5 | k9 b9 o9", "r9 j", "rummikub", {}, True, 1),
        ("k5 b5 o5", "j j", "rummikub", {}, True, 1),
        ("k5 b5 o5 j", "j", "rummikub", {}, True, 0),
        ("k5 b5 j", "j j", "rummikub", {"jokers": 3}, True, 1),
        ("", "j j", "rummikub", {}, True, 0),
        ("", "j j j", "rummikub", {"jokers": 3}, True, 3),
        # Round the ace.
        ("", "Kh Ah 2h", "manipulation", {}, True, 3),
        ("", "Kh Ah 2h", "machiavelli", {}, True, 0),
        ("", "Qh Kh Ah 2h 3h", "machiavelli", {}, True, 3),
        ("", "Qh Kh Ah Ah 2h 3h", "machiavelli", {}, True, 6),
        ("", "Ah 2h 4h 4h 5h 6h Kh joker", "manipulation", {"jokers": 2}, True, 8),
        # Openings: a joker takes its best place, and an ace counts 1.
        ("", "r9 r10 j", "rummikub", {}, False, 3),
        ("", "r8 r9 j", "rummikub", {}, False, 0),
        ("", "k11 k11 b11 r11 j", "rummikub", {}, False, 4),
        ("r4 r5 r6", "r7 k10 b10 o10", "rummikub", {}, False, 3),
        ("", "Qh Kh Ah", "machiavelli", {"opening_points": 26}, False, 3),
        ("", "Qh Kh Ah", "machiavelli", {"opening_points": 27}, False, 0),
    ],
)
def test_corner_cases(table, hand, rules, house, opened, count, sweep_only):
    assert max_cards(Position.parse(table, hand, rules, opened, house)) == count


@pytest.mark.parametrize("distinct_suits", [True, False])
def test_every_way_for_jokers_to_join_sets(distinct_suits, sweep_only):
    """Random positions seldom have so few cards that a spare joker lacks a place."""
    rules = Rules.preset("rummikub", {"jokers": 4, "distinct_suits": distinct_suits})
    for copies in combinations_with_replacement(range(3), 4):
        fives = " ".join(
            f"{c}5" for c, count in zip("kbor", copies, strict=True) for _ in range(count)
        )
        for others, jokers in product(("", "r6", "k9 b9", "k9 b9 o9", "k9 b9 o9 r9"), range(5)):
            position = Position.parse("", f"{fives} {others} {'j ' * jokers}", rules)
            count = by_cp_sat_alone(position).cards_played
            assert max_cards(position) == count, position.hand
            assert Judge(rules).fits(codes(position.hand)) == (count == len(position.hand))


def test_agrees_with_cp_sat_in_its_range():
    for seed in range(500):
        position = position_in_range(seed)
        assert max_cards(position) == by_cp_sat_alone(position).cards_played, seed


def test_agrees_with_cp_sat_under_strict_rules():
    for seed in range(200):
        position = strict_position(seed)
        assert max_cards(position) == by_cp_sat_alone(position).cards_played, seed


def test_agrees_with_cp_sat_under_any_rules():
    for seed in range(150):
        rng = Random(seed)
        position = random_position(rng, random_rules(rng), rng.randint(0, 3), rng.randint(1, 8))
        assert max_cards(position) == by_cp_sat_alone(position).cards_played, seed


def test_loose_cards_are_regrouped():
    assert max_cards(Position.parse(["r4 r5", "r6"], "r7 k1")) == 1


def test_a_search_too_big_for_the_board_goes_to_cp_sat(monkeypatch):
    monkeypatch.setattr(counting, "kernel", lambda: lambda *_: -2)
    position = Position.parse("r4 r5 r6", "r7 r8 k1")
    assert max_cards(position) == 2
    assert Judge(position.rules).most(codes(position.table[0]), codes(position.hand)) == 2


def test_a_judge_answers_alike_with_and_without_the_sweep(monkeypatch):
    def answers(seed):
        position = replace((strict_position if seed % 2 else position_in_range)(seed), opened=True)
        judge, hand = Judge(position.rules, position.table), codes(position.hand)
        heap = codes(cards_in(position.table)) + hand[: seed % 3]  # often cannot stand
        rest = hand[seed % 3 :]
        return judge.fits(heap), judge.most(heap, rest), judge.can_play(heap, rest, seed % 5)

    swept = [answers(seed) for seed in range(200)]
    assert {most for _, most, _ in swept} > {-1, 0, 1}
    monkeypatch.setattr(counting, "kernel", lambda: None)
    monkeypatch.setattr(engine, "_kernel", None)
    assert [answers(seed) for seed in range(200)] == swept


def test_threads_do_not_disturb_each_other():
    positions = [position_in_range(seed) for seed in range(200)] * 10
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(max_cards, positions)) == list(map(max_cards, positions))
