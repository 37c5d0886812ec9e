import json
from pathlib import Path
from random import Random

import pytest

from analyzer.game.game import read_record
from analyzer.game.records import write_record
from analyzer.model.errors import InputError
from tests.game.tables import stacked_game

SAMPLE = Path(__file__).parent / "samples" / "record-1.json"


def test_the_first_format_is_still_read_and_written():
    game = read_record(SAMPLE.read_bytes())
    assert [seat.name for seat in game.seats] == ["Zoë", "Computer"]
    assert (game.is_over, game.totals, game.rules.ranks) == (True, (17, -17), 7)
    assert json.loads(write_record(game)) == json.loads(SAMPLE.read_text())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_by_another_editor(encoding):
    assert read_record(SAMPLE.read_text().encode(encoding)) == read_record(SAMPLE.read_text())


def changed(top=(), **round):
    record = json.loads(write_record(stacked_game("7h 2c", "Ks Kd", table="4-6h")))
    record["rounds"][0] |= round
    return json.dumps(record | dict(top))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"hand": "4h"}', "not a game record"),
        ("[]", "not a game record"),
        (" " * 5_000_001, "too large"),
        (changed({"format": 2}), "newer version"),
        (changed({"sead": 1}), 'did you mean "seed"'),
        (changed({"rules": "poker"}), "rules: unknown game"),
        (changed({"house": {"jokers": 9}}), "house: jokers"),
        (changed({"seats": []}), "2 to 6 players"),
        (changed({"seats": [{"name": "A"}] * 2}), '"player" is missing'),
        (changed({"seats": [{"name": "\x1b[2J", "player": "human"}] * 2}), "is not a name"),
        (changed({"rounds": []}), "rounds: there are 0"),
        (changed(first=2), "round 1: first"),
        (changed(order="4h"), "not the whole deck"),
        (changed(table="4h 5h 7h"), "is not a run or a set"),
        (changed(moves=["play 4h 5h 6h 2c"]), "round 1: move 1: not legal"),
        (changed(moves=["play 3h 4h 5h 6h"]), "not in the hand"),
        (changed(moves=["draw"]), "may not draw"),
        (changed(moves=["timeout"]), "without a timer"),
        (changed(moves=["drew"]), 'did you mean "draw"'),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_a_damaged_or_illegal_record(text, message):
    with pytest.raises(InputError, match=message):
        read_record(text)


def test_any_damage_is_an_input_error():
    random, refused = Random(0), 0
    junk = [None, True, -1, 1.5, 10**30, "", "x", "\ud800", [], [[]], {}, {"a": 1}, "r1 r2", "play"]
    for _ in range(300):
        node = record = json.loads(SAMPLE.read_text())
        while True:
            key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not isinstance(node[key], dict | list) or random.random() < 0.2:
                break
            node = node[key]
        node[key] = random.choice(junk)
        try:
            read_record(json.dumps(record))
        except InputError:
            refused += 1
    assert refused > 250


def test_the_manuals_example_is_a_record():
    manual = (Path(__file__).parents[2] / "docs" / "records.md").read_text("utf-8")
    game = read_record(manual.split("```json")[1].split("```")[0])
    assert game.state.hand_sizes == (2, 6)
