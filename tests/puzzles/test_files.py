import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from analyzer import InputError, Position, solve
from analyzer.model.rules import PRESETS
from analyzer.puzzles.files import bundled_folder, read_bytes, read_path
from analyzer.puzzles.generate import difficulty
from analyzer.puzzles.links import from_query, to_query
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.solution import solution_of
from tests.random_positions import random_position, random_rules

CLEAN = Puzzle(name="Café", position=Position.parse("4-8h | 8cds", "6h Kc", house={"jokers": 2}))
JSON = '{"name": "Café", "table": ["4-8h", "8cds"], "hand": "6h Kc", "house": {"jokers": 2}}'
TEXTS = {
    "a.toml": 'name = "Café"\ntable = ["4-8h", "8cds"]\nhand = "6h Kc"\n[house]\njokers = 2\n',
    "b.TOML": 'NAME = "Café"\nTable = "4-8h; 8cds"\nRack = ["6h", "Kc"]\nHouse = {Jokers = 2}\n',
    "a.json": JSON.replace(", ", ",\n "),
    "list.json": f"[\n{JSON}\n]",
    "a.jsonl": JSON + "\n",
    "a.txt": "name: Café\ntable: 4-8h | 8cds\nhand: 6h Kc\nhouse: jokers=2\n",
    "b.txt": "#\nName: Café\nTable:\n - 4-8h\n - 8cds\nHand: 6h, Kc # two\nhouse:\n jokers: 2\n",
    "c.txt": 'name: "Café"\ntable: ["4-8h", "8cds"]\nhand: [6h, Kc]\nhouse.jokers: 2\n',
}
SAVED = {
    "clean": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "smart quotes": lambda text: text.replace(' "', " “").replace('"', "”").encode("cp1252"),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "  \n\n\t")).encode(),
    "hard spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "with a comment": lambda text: f"# From Ann\n{text}".encode(),
    "in a fence": lambda text: f"```json\n{text}\n```\n".encode(),
    "in a chat": lambda text: f"Here it is:\n\n~~~\n{text}\n~~~\nHave fun!\n".encode(),
}


def read(data, name):
    return [entry.puzzle() for entry in read_bytes(data, name)]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", TEXTS)
def test_every_form_reads_as_the_clean_one(name, saved):
    data = SAVED[saved](TEXTS[name])
    assert read(data, name) == [CLEAN]
    assert read(data, "stdin") == [CLEAN]


@pytest.mark.parametrize("name", TEXTS)
def test_cyrillic_and_a_stray_byte(name):
    russian = TEXTS[name].replace("Café", "Моя задача").encode("cp1251")
    assert read(russian, name) == [replace(CLEAN, name="Моя задача")]
    suits = TEXTS[name].replace("6h", "6♥").replace("Kc", "K♣")
    (puzzle,) = read(suits.encode().replace("é".encode(), b"\xe9"), name)
    assert puzzle.position == CLEAN.position
    for wide in ("utf-16-le", "utf-16-be", "utf-32"):
        assert read(suits.encode(wide), name) == [CLEAN]


def test_lines_in_a_fence_keep_their_numbers():
    entries = list(read_bytes(f"Two:\n```jsonl\n{JSON}\n{JSON}\n```".encode(), "a.jsonl"))
    assert [entry.place for entry in entries] == ["a.jsonl: line 3", "a.jsonl: line 4"]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.toml", b"", "a.toml: the file is empty"),
        ("a.jsonl", b"\xef\xbb\xbf \r\n", "a.jsonl: the file is empty"),
        ("a.json", b"[]", "the list has no puzzles"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file"),
        ("a.jsonl", random.Random(1).randbytes(5000), "binary file"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.json", b"[" * 50 + b"]" * 50, "nested too deeply"),
        ("a.toml", b"hand = " + b"[" * 100_000, "nested too deeply"),
        ("a.txt", b"hand: " + b"[" * 100_000, "nested too deeply"),
        ("a.txt", b"hand: r1\ntable: " + b"r1-3|" * 100_000, "table: .* more than any deck"),
        ("a.toml", b"a." * 100_000 + b"a = 1", "nested too deeply"),
        ("a.toml", b"note = '" + b"x" * 1_000_001 + b"'", "larger than 1 MB"),
        ("a.json", b'{"note": "' + b"x" * 1_000_001 + b'"}', "larger than 1 MB"),
        ("a.json", b'[{"note": "' + b"x" * 1_000_001 + b'"}]', "larger than 1 MB"),
        ("a.json", b'{"format": ' + b"9" * 5000 + b"}", "number is too long"),
        ("a.toml", b'hand = "4h"\ntable = 4h', r"not valid TOML: .*line 2"),
        ("a.json", b'{\n"hand": 4h}', "line 2, column 10: not valid JSON"),
        ("a.json", b'{"hand": "4h", "hand": "5h"}', "given twice"),
        ("a.json", b'{"hand": "4h", "Hand": "5h"}', "given twice"),
        ("a.json", b'{"hand": "4h", "rack": "5h"}', "only one of them"),
        ("a.json", b'{"kind": "rummy-analyzer game"}', "a game record, not a puzzle"),
        ("a.json", b"7", "expected keys and values"),
        ("a.toml", b'hnad = "4h"', 'a.toml: unknown key "hnad"; did you mean "hand"'),
        ("a.toml", b'hand = "4h"\njokers = 2', 'goes under "house"'),
        ("a.toml", b'table = "4-6h"', '"hand" is missing'),
        ("a.toml", b'format = 2\nnew = "key"', "needs a newer version"),
        ("a.toml", b'hand = ""\n[expect]\ncard_played = 1', 'expect: .* mean "cards_played"'),
        ("game.toml", b'hand = "r14"', 'game.toml: hand: "r14" is not a tile; numbers run from'),
        ("a.txt", b"rules: rummikub\nr1 r2", 'a.txt: line 2: "r1 r2" is not a "key: value" line'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_gets_one_clear_message(name, data, message):
    (entry,) = read_bytes(data, name)
    with pytest.raises(InputError, match=message):
        entry.puzzle()


def test_one_bad_line_does_not_stop_the_rest():
    lines = [b"{broken", JSON.encode(), b"", b"x" * 2_500_000, b'{"hand": "r1"}']
    entries = list(read_bytes(b"\n".join(lines), "a.jsonl"))
    assert [entry.fault is None for entry in entries] == [False, True, False, True]
    assert entries[2].place == "a.jsonl: line 4"
    assert entries[3].puzzle().name == "a #4"


def test_a_list_may_be_larger_than_a_puzzle():
    data = json.dumps([{"hand": "r1", "note": "é" * 500}] * 3000, ensure_ascii=False).encode()
    puzzles = read(data, "a.json")
    assert len(data) > 3_000_000 and len(puzzles) == 3000
    assert {puzzle.note for puzzle in puzzles} == {"é" * 500}


def test_a_folder_is_read_in_natural_order_without_its_other_files(tmp_path):
    for name in ("p10.txt", "p2.puzzle", ".hidden.txt", "README.txt", "more/p1.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("hand: r1")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0")
    assert [entry.name for entry in read_path(tmp_path)] == ["p2", "p10", "p1"]


def test_files_and_links_round_trip():
    rng = random.Random(2)
    for _ in range(100):
        position = random_position(rng, random_rules(rng))
        puzzle = Puzzle(position=position, name='a "b"\\', objective="points", difficulty=3)
        assert read(puzzle.to_toml().encode(), "a.toml") == [puzzle]
        assert read(puzzle.to_json_line().encode(), "a.jsonl") == [puzzle]
        linked = from_query(to_query(position, "points"))
        assert linked == replace(puzzle, name="position", difficulty=None)


def test_the_frozen_samples_of_format_1_open_whole():
    puzzles = [entry.puzzle() for entry in read_path(Path(__file__).with_name("frozen"))]
    assert [puzzle.name for puzzle in puzzles] == [
        "Split the hearts",
        "format-1 #2",
        "Every key of format 1",
        "Jotted down",
    ]
    full = puzzles[2]
    assert (full.difficulty, full.source, full.position.opened) == (2, "tests", False)
    assert full.position.rules.house == {"suits": 5, "manipulate_after_opening": True}
    for puzzle in puzzles:
        assert puzzle.expect
        assert puzzle.mismatches(solve(puzzle.position, objective=puzzle.objective)) == []


def test_the_bundled_puzzles_are_right_and_cover_every_game_and_level():
    puzzles = [entry.puzzle() for entry in read_path(bundled_folder())]
    assert len({puzzle.name for puzzle in puzzles}) == len(puzzles) >= 120
    for puzzle in puzzles:
        play = solution_of(puzzle)
        assert puzzle.expect and puzzle.mismatches(play) == [], puzzle.name
        assert puzzle.rival or puzzle.difficulty in (None, difficulty(play)), puzzle.name
    covered = {(puzzle.position.rules.name, puzzle.difficulty) for puzzle in puzzles}
    assert covered >= {(game, 1) for game in PRESETS}
    assert covered >= {(game, level) for game in list(PRESETS)[:3] for level in range(1, 6)}
