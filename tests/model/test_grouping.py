import random

import pytest

from analyzer import Rules
from analyzer.model.cards import cards_in
from analyzer.model.grouping import group_taps
from analyzer.model.melds import is_meld
from analyzer.model.notation.reading import format_table, parse_cards
from tests.random_positions import random_position, random_rules


@pytest.mark.parametrize(
    "table",
    [
        "k9 b9 o9 | k9 k10 k11",
        "k4 k5 k6 | k3 b3 o3",
        "r11 r12 r13 | r1 r2 r3",
        "k5 b5 o5 r5 | j b8 b9",
        "k5 b5 o5 | j b8 b9",
        "r4 j r6 | r8 r9 r10",
        "r4 r5 r6 | r1 r2 r3",
        "r11 r12 r13 | j b5 b6 b7",
        "r1 r2 r3 r4 r5 r6",
        "r6 r5 r4 | b9 b7 b8",
        "r12 r13 r1",
        "k4 k5 k6 | r12 r13 r1 | b2 o2 r2",
        "r13 r1 r2 | k4 k5 k6",
        "r11 r12 r13 | r1 k1 b1",
        "r11 r12 r13 | r1",
        "k1 | r4 r5 r6 | b9 b10",
    ],
)
def test_melds_come_out_as_they_were_tapped(table):
    rules = Rules.preset("rummikub")
    assert format_table(group_taps(parse_cards(table, rules), rules)) == table


def test_any_legal_table_comes_out_legal():
    rng = random.Random(5)
    for _ in range(300):
        position = random_position(rng, random_rules(rng), rng.randint(1, 10))
        groups = group_taps(cards_in(position.table), position.rules)
        assert cards_in(groups) == cards_in(position.table)
        assert all(is_meld(group, position.rules) for group in groups)
