"""Puzzles as people jot them down."""

import pytest

from analyzer import InputError, Position
from analyzer.puzzles.files import read_bytes
from analyzer.puzzles.plain import read_settings

CLEAN = Position.parse("r4-6 | kbo9", "r7 k1")
KEYS = "table: r4-6 | kbo9\nhand: r7 k1\n"
JSON = '{"table": "r4-6 | kbo9", "hand": "r7 k1"}\n'


def puzzles(text, name="p.txt"):
    return [entry.puzzle() for entry in read_bytes(text.encode(), name)]


@pytest.mark.parametrize(
    "text",
    [
        f"```\n{KEYS}```\n",
        f"Can you solve this?\n\n```text\n{KEYS}```\nI could not.\n",
        f"```json\n{JSON}```\n",
        '```toml\ntable = ["r4-6", "kbo9"]\nhand = "r7 k1"\n```',
        "- table: r4-6 | kbo9\n- hand: r7 k1",
        "* **Board:** `r4-6 | kbo9`\n* **Rack**: `r7 k1`",
        "Table:\n* r4 r5 r6\n* k9 b9 o9\n\nHand:\n- r7\n- k1",
        "# Mine\n## Table\n1. r4 r5 r6\n2. k9 b9 o9\n## Hand\nred: 7\nblack: 1",
        "table:\n  Meld 1: r4-6\n  Meld 2: kbo9\nhand: r7 k1",
        "table: [r4, r5, r6], [k9, b9, o9]\nhand: [r7, k1]",
        f"# from the club\n{JSON}# the end\n",
        JSON.replace("table", "board"),
    ],
)
def test_it_reads_as_the_clean_form(text):
    assert [puzzle.position for puzzle in puzzles(text)] == [CLEAN]


@pytest.mark.parametrize("title", ["Tuesday's game", "Puzzle 3: split the hearts", "Round 2"])
def test_a_title_is_the_name(title):
    (puzzle,) = puzzles(f"{title}\n=====\n{KEYS}")
    assert (puzzle.name, puzzle.position) == (title, CLEAN)


def test_no_table():
    assert puzzles("table: none\nhand: r1")[0].position == Position.parse(hand="r1")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tabel: x\nhand: r7", 'did you mean "table"'),
        ("melds: r4 r5 r6\nhand: r7", 'unknown key "melds"'),
        ("r4 r5 r66\nhand: r7", "line 1: .* is not a"),
        ("game: machiavelli\nhand: 7h", 'unknown key "game"'),
        ("jokers: 4\nhand: r7", "a house rule goes under"),
        ("Dear Ada,\nhow are you?", "line 1: .* is not a"),
        (f"board: r1-3\n{KEYS}", "another word for"),
        (f"```\n{KEYS}```\n```\n{KEYS}```", "several puzzles"),
    ],
)
def test_nothing_that_matters_is_taken_for_a_title(text, message):
    with pytest.raises(InputError, match=message):
        puzzles(text)


@pytest.mark.parametrize("number", ["9" * 5000, "0x" + "f" * 5000])
def test_a_name_that_is_a_huge_number(number):
    (entry,) = read_bytes(f'name = {number}\nhand = "r1"'.encode(), "p.toml")
    assert (entry.name, entry.fault) == ("p", "a number is too long")


def test_keys_and_values_may_hold_spaces():
    assert read_settings(["opening points=20", "ace=high or low min meld = 4 jokers=1"], {}) == {
        "opening_points": "20",
        "ace": "high or low",
        "min_meld": "4",
        "jokers": "1",
    }
