import pickle
import random

import pytest

from analyzer import InputError, Position, Rules
from analyzer.model.notation.reading import format_cards, format_table, parse_cards
from tests.random_positions import random_position, random_rules

CARDS = Rules.preset("manipulation", {"jokers": 2})
TILES = Rules.preset("rummikub")


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Td tD 1h AH", "10d 10d Ah Ah"),
        ("7♣ ♣7 7♣️ H7 hK ♡q", "7c 7c 7c 7h Kh Qh"),
        ("4-8h", "4h 5h 6h 7h 8h"),
        ("4♥–6♥ h4 - 6", "4h 5h 6h 4h 5h 6h"),
        ("Q-2s", "Qs Ks As 2s"),
        ("8cds", "8c 8d 8s"),
        ("jk JOKER * 🃏 Js", "joker joker joker joker Js"),
        (" “4h,5h ,\u00a06h” ", "4h 5h 6h"),
        ("queen of hearts, 7 clubs", "Qh 7c"),
    ],
)
def test_forms_of_cards(typed, clean):
    assert format_cards(parse_cards(typed, CARDS)) == clean


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("y1 7r RED 7 red7 9 blue Yellow 2", "o1 r7 r7 r7 b9 o2"),
        ("r4-6 4-6r r4-r6 red 4-6", "r4 r5 r6 " * 4),
        ("kbo9", "k9 b9 o9"),
        ("kb1-3", "k1 k2 k3 b1 b2 b3"),
        ("J jk joker * 🃏", "j j j j j"),
        ("ｒ７", "r7"),
    ],
)
def test_forms_of_tiles(typed, clean):
    assert format_cards(parse_cards(typed, TILES)) == clean.strip()


@pytest.mark.parametrize(
    "table",
    [
        "4h 5h 6h | 8c 8d 8s",
        "4h 5h 6h;8c 8d 8s;",
        "4h,5h,6h / 8c,8d,8s",
        "4h 5h 6h\r\n\r\n8c 8d 8s",
        "4h 5h 6h, 8c 8d 8s",
        ["6h 4h 5h", "8s 8c 8d"],
        [["4h", "5h", "6h"], ["8cds"]],
    ],
)
def test_forms_of_a_table(table):
    assert Position.parse(table).table == (("4h", "5h", "6h"), ("8c", "8d", "8s"))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("j r5 r6", "j r5 r6"),
        ("r6 r5 j", "r5 r6 j"),
        ("r12 r13 j", "j r12 r13"),
        ("r4 r6 j", "r4 j r6"),
        ("r5 j k5", "k5 j r5"),
        ("kb1-3", "k1 k2 k3 | b1 b2 b3"),
    ],
)
def test_a_joker_keeps_its_place_where_that_is_legal(typed, read):
    assert format_table(Position.parse(typed).table) == read


@pytest.mark.parametrize(
    ("hand", "game"),
    [("r4", "rummikub"), ("7c", "manipulation"), ("j", "rummikub"), ("", "manipulation")],
)
def test_the_pieces_choose_the_default_game(hand, game):
    assert Position.parse(hand=hand).rules.name == game


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hand": "r14"}, 'hand: "r14" is not a tile; numbers run from 1 to 13'),
        ({"hand": "11h"}, "is not a card; ranks are"),
        ({"hand": "4h zz"}, 'hand: "zz" is not a card'),
        ({"hand": "g4 kbor1"}, "is not a tile"),
        ({"hand": "4h j"}, "a jack needs its suit"),
        ({"hand": "r12-1"}, "runs do not loop"),
        ({"hand": "Q-2s", "rules": "machiavelli"}, "runs do not loop"),
        ({"hand": "r1 r4-"}, "is not a tile"),
        ({"table": "r1-3", "hand": "4h"}, "cards and tiles cannot be mixed"),
        ({"table": "r1-3 | r1-3", "hand": "r1"}, "3 copies of red 1, but the deck has only 2"),
        ({"hand": "4h joker"}, "1 joker, but this game has none"),
        ({"hand": 7}, "hand: expected cards"),
        ({"table": [[["4h"]]]}, "table: expected cards"),
        ({"rules": "rumikub"}, 'did you mean "rummikub"'),
        ({"opened": "perhaps"}, "opened: .* neither true nor false"),
        ({"house": {"jokers": 5}}, "house: jokers: .* out of range; use 0 to 4"),
        ({"house": {"jokers": True}}, "not a whole number"),
        ({"house": {"joker": 1}}, 'did you mean "jokers"'),
        ({"house": {"suits": 5}}, "only tiles can differ"),
        ({"house": {"ace": "middle"}}, "not one of low, high, high_or_low, wrap"),
        ({"house": {"hand_size": 53}}, "can deal 1 to 52"),
        ({"house": {"turn_seconds": 5}}, "use 15 to 600"),
        ({"house": "jokers"}, "house: expected keys and values"),
        ({"hand": "\x1b[31m"}, r"\\x1b"),
    ],
)
def test_bad_input_names_its_place_and_cause(keys, message):
    with pytest.raises(InputError, match=message):
        Position.parse(**keys)


def test_notation_and_rules_round_trip():
    rng = random.Random(1)
    for _ in range(400):
        position = random_position(rng, random_rules(rng))
        rules = position.rules
        table, hand = format_table(position.table), format_cards(position.hand)
        assert Position.parse(table, hand, rules.name, position.opened, rules.house) == position


def test_a_card_stays_itself_across_processes():
    card = parse_cards("r7", TILES)[0]
    assert pickle.loads(pickle.dumps(card)) is card
