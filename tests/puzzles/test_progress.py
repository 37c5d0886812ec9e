import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from analyzer import Position, solve
from analyzer.explain.verdict import judge
from analyzer.model.notation.reading import parse_cards
from analyzer.puzzles.progress import Progress, Result, puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.storage.owner import Owner

HEARTS = Puzzle(position=Position.parse("4-8h | 8cds", "6h Kc"))


def test_the_best_result_is_kept_whatever_the_puzzle_is_called(tmp_path):
    for result in (Result.TRIED, Result.SOLVED, Result.SOLVED_WITH_HELP):
        Progress(tmp_path).record(replace(HEARTS, name=result.name), result)
    reordered = Puzzle(position=Position.parse("8cds | 4-8h", "Kc 6h"))
    assert Progress(tmp_path).results() == {puzzle_id(reordered): Result.SOLVED}


def test_the_frozen_database_of_version_1_opens(tmp_path):
    shutil.copy(
        Path(__file__).with_name("frozen") / "progress-1.sqlite", tmp_path / "puzzles.sqlite"
    )
    assert Progress(tmp_path).results() == {puzzle_id(HEARTS): Result.SOLVED_WITH_HELP}


def test_any_play_as_large_as_the_best_is_right():
    position = Position.parse("", "k3-5 b5 o5 r9")
    best = solve(position)
    assert all(judge(parse_cards(c, position.rules), best).is_best for c in ("k3-5", "kbo5"))
    by_points = judge(
        parse_cards("k3-5", position.rules), solve(position, objective="points"), "points"
    )
    assert by_points == (False, "A legal play of 12 points, but 3 more points are possible.")


def test_each_visitor_has_their_own_progress(tmp_path):
    Progress(tmp_path, Owner("ada")).record(HEARTS, Result.SOLVED)
    assert Progress(tmp_path, Owner("ben")).results() == {}
    assert Progress(tmp_path, Owner("ada")).results() == {puzzle_id(HEARTS): Result.SOLVED}


def test_a_restored_dump_with_bad_rows_counts_for_this_machine_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "puzzles.sqlite")) as database:
        database.executescript(
            "CREATE TABLE progress (puzzle TEXT PRIMARY KEY, result INTEGER NOT NULL);"
            "INSERT INTO progress VALUES (CAST(x'ff' AS TEXT), 1), ('odd', 9), ('good', 3)"
        )
    assert Progress(tmp_path, Owner("ada")).results()["good"] == Result.SOLVED
    assert Progress(tmp_path, Owner("ben", is_local=False)).results() == {}
