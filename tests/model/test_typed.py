"""Positions as people type them."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from analyzer import InputError, Position, Rules
from analyzer.language.typed_words import word_lists
from analyzer.model.notation.reading import format_cards, format_table, parse_cards
from analyzer.model.notation.speech import say_cards
from tests.random_positions import random_position, random_rules

SAMPLES = [
    line
    for name in ("typed.jsonl", "typed-abroad.jsonl")
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("line", SAMPLES, ids=lambda line: json.loads(line)["name"])
def test_samples_read_as_their_clean_form(line):
    keys = json.loads(line)
    table, hand = keys["note"].removeprefix("table:").split("; hand:")
    assert Position.parse(keys["table"], keys["hand"]) == Position.parse(table, hand)


@pytest.mark.parametrize(
    ("clean", "forms"),
    [
        (
            "r4 r5 r6",
            "r 4 5 6; 4 5 6 r; 4,5,6r; 4-5-6 red; Red: 4, 5 and 6; red 4/5/6; red (4, 5, 6); r456;"
            "four five six red; red four to six; red 4 through red 6; r4..6; 4r-5r-6r; 4r5r6r;"
            "R-4-R-5-R-6; r4+r5+r6; r4 & r5 & r6; r4.r5.r6.; r_4 r_5 r_6; r4 - r5 - r6;"
            "rd4 rd5 rd6;"
            "🟥 4 5 6; 4🔴 5🔴 6🔴; (r4)(r5)(r6); {r4 r5 r6}; - r4 r5 r6; • r4 r5 r6; 1) r4 r5 r6;"
            "Run 1: r4 r5 r6; [('red', 4), ('red', 5), ('red', 6)]; a red 4, a red 5 and a red 6",
        ),
        (
            "k9 b9 o9",
            "black, blue and orange 9; 9 in black, blue, yellow; nine: black blue orange; k b o 9;"
            "black blue orange 9s; k9-b9-o9; ⚫9 🔵9 🟠9; blk9 blu9 org9; bl9 bu9 ye9; 9 k/b/o",
        ),
        ("r4 j r6", "r4jr6; red 4 wild 6; 4 joker 6 red; r4-j-r6; r4 * r6"),
        ("j r5 r6", "* r5 r6; joker red 5 6; red joker 5 6"),
        (
            "r4 r5 r6 | k9 b9 o9",
            "[['r4', 'r5', 'r6'], ['k9', 'b9', 'o9']]; (r4 r5 r6) (k9 b9 o9);"
            "* r4 r5 r6\n* k9 b9 o9; 1. r4 r5 r6 2. k9 b9 o9; red 4 5 6 black blue orange 9;"
            "red 4–6, black, blue and orange 9; r4 r5 r6 and k9 b9 o9; r4 r5 r6 - k9 b9 o9;"
            '[\n  ["r4", "r5", "r6"],\n  ["k9", "b9", "o9"],\n]; 4 5 6 red 9 black blue orange',
        ),
        ("j r5 r6 | j k5 k6", "* r5 r6\n* k5 k6"),
        ("r1 r2 r3 | r4 r5 r6", "[r1, r2, r3], [r4, r5, r6]; r1-3, r4-6"),
        (
            "10h Jh Qh",
            "10 J Q of hearts; hearts: 10, J, Q; ten, jack and queen of hearts; 10hJhQh; ♥10JQ;"
            "10♥ to Q♥; [10♥] J♥ Q♥; 10 J Q ♥️",
        ),
        ("Kc Kd Ks", "K of clubs, diamonds and spades; K♣♦♠; kings: clubs diamonds spades"),
        ("", "none; (empty); -; []"),
    ],
)
def test_forms_of_a_table(clean, forms):
    for form in forms.split(";"):
        position = Position.parse(form.strip())
        assert (format_table(position.table), position.loose) == (clean, ()), form


@pytest.mark.parametrize(
    ("table", "hand", "read", "noted"),
    [
        ("bk4 bk5 bk6", "bk7 or7", "k7 o7", False),
        ("", "bk7 rd7", "k7 r7", False),
        ("bk9 r9", "or7", "o7 r7", False),
        ("kbo9", "or7", "o7 r7", False),
        ("", "bk7 b7 b7", "k7 b7 b7", False),
        ("r1-3", "bk7", "k7 b7", True),
        ("bk1-3", "or7", "o7 r7", True),
        ("g1-3", "y7", "o7", True),
    ],
)
def test_the_rest_of_the_input_decides_or_a_note_says_so(table, hand, read, noted):
    position = Position.parse(table, hand)
    assert (format_cards(position.hand), bool(position.notes)) == (read, noted)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("a 7 of hearts and a king of clubs", "Kc 7h"),
        ("A king of clubs, a 7h and a joker", "Kc 7h joker"),
        ("a 2 3 of hearts, A K of clubs", "Ac Kc Ah 2h 3h"),
        ("2 kings of spades, two 7h", "7h 7h Ks Ks"),
        ("two of hearts", "2h"),
        ("red 6 and one joker", "r6 j"),
        ("red 6, 1 joker", "r6 j"),
        ("1 joker 3 red", "r1 r3 j"),
        ("two blue 7, 2 jokers, two red 6s", "b7 b7 r6 r6 j j"),
        ("red 6 x2 k1x2 2x b3", "k1 k1 b3 b3 r6 r6"),
        ("9 9 9 black blue orange", "k9 b9 o9"),
    ],
)
def test_a_count_or_an_article_is_no_card(typed, clean):
    assert format_cards(Position.parse(hand=typed, house={"jokers": 2}).hand) == clean


def test_green_is_the_colour_that_is_missing():
    assert format_cards(Position.parse(hand="g1 y2 b3 r4").hand) == "k1 b3 o2 r4"
    assert Position.parse(hand="green 1", house={"suits": 5}).hand == ("g1",)


def test_a_pin_is_read_by_what_the_hand_holds():
    position = Position.parse("bk4 bk5 bk6", "bk7")
    assert parse_cards("bk7", position.rules, position.hand) == ("k7",)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hand": "blue 1234"}, 'may mean "b1 b2 b3 b4" or "b12 b3 b4"'),
        ({"hand": "red 4 5 6 blue"}, 'may mean "r4 .*" or "r4 .*"'),
        ({"hand": "r4 to b6"}, "both ends need the same colour"),
        ({"hand": "4h j 6h"}, "a jack needs its suit"),
        ({"hand": "black joker red 5"}, '"black" is not a tile'),
        ({"hand": "b7 bl3"}, "both blue here; write k for black"),
        ({"hand": "4h cat"}, '"cat" is not a card'),
        ({"table": "r4-6 | 7 8 9"}, 'table: meld 2: "7" is not a tile'),
        ({"table": "r4-6\n\nk9 b14"}, 'table: line 3: "b14" is not a tile'),
        ({"hand": "kbor 1-13 " * 1000}, "far more than any deck holds"),
    ],
)
def test_what_is_unclear_is_refused(keys, message):
    with pytest.raises(InputError, match=message):
        Position.parse(**keys)


def test_all_that_is_printed_reads_back():
    rng = random.Random(2)
    for _ in range(600):
        position = random_position(rng, random_rules(rng))
        rules = position.rules
        table = " | ".join(map(say_cards, position.table))
        assert Position.parse(table, rules=rules).table == position.table, table
        cards = tuple(rng.sample(rules.deck, min(rng.randint(1, 5), len(rules.deck))))
        assert parse_cards(say_cards(cards), rules) == cards, say_cards(cards)


def test_any_text_gives_cards_or_an_input_error():
    words = "r b k bk or g h s j J * 🔴 ♥ 1 4 9 10 13 123 0 red hearts of to and joker six a Q"
    bits = [*words.split(), *"   ,,--|/\n[]().:_&²٣\x00\ud800İ"]
    rng, read = random.Random(3), 0
    games = [None, Rules.preset("rummikub"), Rules.preset("manipulation", {"jokers": 2})]
    for _ in range(6000):
        table, hand = ("".join(rng.choices(bits, k=rng.randint(0, 9))) for _ in range(2))
        with suppress(InputError):
            position = Position.parse(table, hand[: rng.choice((0, 99))], rng.choice(games))
            again = format_table(position.entries), format_cards(position.hand), position.rules
            assert Position.parse(*again) == position
            read += 1
    assert read > 300


@pytest.mark.parametrize("language", word_lists())
def test_each_colour_word_is_read_as_its_colour_even_alone(language):
    letters = {"black": "k", "blue": "b", "orange": "o", "red": "r"}
    colours = {w: letters[to] for w, to in word_lists()[language].items() if to in letters}
    assert len(colours) >= 3
    for word, letter in colours.items():
        wanted = Position.parse(hand=f"{letter}4 {letter}5 {letter}6")
        assert Position.parse(hand=f"{word} 4 5 6") == wanted, word
        assert Position.parse(hand=f"4 5 6 {word}") == wanted, word
