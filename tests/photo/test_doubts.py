import pytest

from analyzer import Rules
from analyzer.model.notation.reading import format_table, parse_card
from analyzer.photo.doubts import settle

RULES = Rules.preset("rummikub")


def guess(word):
    """ "r9/r6" is probably a red 9, and a plain name is clear."""
    chances = (0.7, 0.3) if "/" in word else (0.97, 0.03)
    names = word.replace("!", "/").split("/")
    return {parse_card(name, RULES): chance for name, chance in zip(names, chances, strict=False)}


@pytest.mark.parametrize(
    ("seen", "read"),
    [
        ("r4 r5 r9/r6", "r4 r5 r6"),
        ("k7 r7/o7 r7", "k7 o7 r7"),
        ("r4 r5 r9!r6", "r4 r5 r9"),
        ("k1 r9/r6 b13", "k1 r9 b13"),
        ("r9 | r9 | r9/r6", "r9 | r9 | r6"),
        ("r9 | r9 | r9 | k1/k7", "r9 | r9 | r9 | k1"),
        ("r4 r6/r9", "r4 r6"),
    ],
)
def test_the_rules_settle_doubts_but_overrule_nothing_clear(seen, read):
    rows = [[guess(word) for word in row.split()] for row in seen.split("|")]
    assert format_table(settle(rows, RULES)) == read
