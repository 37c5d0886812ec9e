import sqlite3
from contextlib import closing
from datetime import date
from itertools import combinations, islice
from pathlib import Path
from random import Random

import pytest

from analyzer import InputError, Position, Rules, solve
from analyzer.model.notation.reading import parse_table
from analyzer.puzzles.generate import generate, is_possible
from analyzer.puzzles.library import (
    are_twins,
    bundled,
    daily,
    id_of,
    matching,
    near,
    rush_puzzle,
    traits,
)
from analyzer.puzzles.progress import puzzle_id
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.rating import Rating, estimate
from analyzer.puzzles.solution import solution_of, verdict_on
from analyzer.puzzles.themes import THEMES, themes_of
from analyzer.puzzles.training import INTERVALS, Training
from analyzer.storage.owner import Owner

HEARTS = Puzzle(position=Position.parse("4-8h | 8cds", "6h Kc"), themes=("split a run",))


@pytest.mark.parametrize(
    ("table", "hand", "themes"),
    [
        ("4-8h", "6h Kc", ("split a run",)),
        ("kbor2", "k1 k3 r9", ("borrow from a set",)),
        ("r4 j r6", "r5 k9 b9", ("free a joker", "go out")),
        ("r1-3 | b1-3", "k1 o2 o3 k9", ("runs into sets",)),
        ("J-Kh", "Ah 2h 9c", ("round the corner",)),
        ("K-2h", "3h 9c", ()),
        ("r1-3", "k9", ("no play",)),
    ],
)
def test_themes_come_from_the_solution(table, hand, themes):
    assert themes_of(solve(Position.parse(table, hand))) == themes


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_can_be_generated(theme):
    games = map(Rules.preset, ("manipulation", "rummikub", "rummikub-twist"))
    rules = next(rules for rules in games if is_possible(rules, theme))
    (puzzle,) = islice(generate(rules, 3, theme=theme), 1)
    assert theme in puzzle.themes and puzzle.mismatches(solution_of(puzzle)) == []


def test_a_theme_that_the_rules_lack_is_refused_at_once():
    with pytest.raises(InputError, match='no puzzle on "free a joker"'):
        next(generate(Rules(), 1, theme="free a joker"))


def test_a_safe_turn_is_any_play_that_keeps_the_rival_in():
    puzzle = Puzzle.from_keys({"table": "4-6h", "hand": "3h 7h Ks", "rival": "8h"})
    solution, rules = solution_of(puzzle), puzzle.position.rules
    assert solution.played == ("3h",)
    tables = (parse_table("3-6h", rules), parse_table("3-7h", rules), None)
    assert [verdict_on(puzzle, t, solution).is_best for t in tables] == [True, False, False]


def test_the_bundle_is_large_and_varied_and_has_no_new_twins():
    assert len(bundled()) >= 1000 and len(set(map(id_of, bundled()))) == len(bundled())
    for theme in THEMES:
        least = 16 if theme in ("double joker", "change joker", "mirror joker") else 40
        assert sum(theme in p.themes for p in bundled().values()) >= least
    assert "Rummikub level 5 no. 1" in bundled() and "No second club" in bundled()
    for game in ("manipulation", "rummikub", "machiavelli"):
        assert all(len(matching(game, level)) >= 15 for level in range(1, 6))
        themed = [traits(p) for p in matching(game) if p.source == "self-play"]
        assert not any(are_twins(*pair) for pair in combinations(themed, 2))


def test_glickmans_worked_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    value, deviation, volatility = Rating(1500, 200, 0.06).after(results)
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert volatility == pytest.approx(0.05999, abs=1e-5)


def test_the_next_puzzle_is_new_and_near_the_players_level():
    puzzles, seen = matching("rummikub"), set()
    for rating in (1000, 1400, 1400, 2000):
        puzzle = near(rating, puzzles, seen, {}, Random(1))
        assert abs(estimate(puzzle).value - rating) < 100 and id_of(puzzle.name) not in seen
        seen.add(id_of(puzzle.name))
    first, later = (estimate(rush_puzzle("rummikub", 5.0, n)).value for n in (0, 15))
    assert later > first + 400


def test_only_a_first_try_is_rated_and_each_visitor_has_their_own(tmp_path):
    ada, ben = (Training(tmp_path, Owner(name, False)) for name in ("ada", "ben"))
    assert ada.answer(HEARTS, False, 0, rated=True) < 0
    assert ada.answer(HEARTS, True, 1, rated=True) is None
    assert ada.puzzle_ratings()[puzzle_id(HEARTS)].value > estimate(HEARTS).value
    assert (ada.themes(), len(ada.misses())) == ([("split a run", 0, 1)], 1)
    assert (ben.rating(), ben.themes(), ben.misses()) == (Rating().value, [], [])
    assert ben.answer(HEARTS, True, 2, rated=True) > 0


def test_a_miss_comes_back_at_growing_intervals_until_it_is_learnt(tmp_path):
    mine, now = Training(tmp_path), 0
    mine.answer(HEARTS, False, now, rated=False)
    for interval in INTERVALS:
        mine.answer(HEARTS, True, now + 1, rated=False)  # too soon to count
        ((due, puzzle),) = mine.misses()
        assert (due, puzzle.position) == (now + interval, HEARTS.position)
        mine.answer(puzzle, True, now := due, rated=False)
    mine.add_miss(HEARTS, now)
    assert mine.misses() == []


def test_the_daily_puzzle_and_its_streak(tmp_path):
    mine, days = Training(tmp_path), [date(2027, 1, day) for day in range(1, 7)]
    assert len({daily(day).name for day in days}) == 6
    for day in (days[0], days[2], days[3], days[3]):
        mine.solved_daily(day)
    assert [mine.streak(day) for day in days[3:]] == [2, 2, 0]


def test_a_rush_counts_each_answer_once_and_only_in_time(tmp_path):
    mine = Training(tmp_path)
    mine.start_rush("rummikub", 100)
    mine.start_rush("rummikub", 100.2)
    (rush,) = mine.rushes()
    mine.answer_in_rush(rush, True, 110)
    mine.answer_in_rush(rush, True, 110)
    mine.answer_in_rush(mine.rushes()[0], False, 120)
    mine.answer_in_rush(mine.rushes()[0], True, 281)
    assert mine.rushes() == [(100, "rummikub", 1, 1)]


def test_the_frozen_database_of_version_3_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "puzzles.sqlite")) as database:
        database.executescript((Path(__file__).parent / "frozen/progress-3.sql").read_text())
    ada = Training(tmp_path, Owner("ada"))
    assert (round(ada.rating()), ada.streak(date(2027, 1, 1))) == (982, 1)
    assert (ada.misses()[0][1].position, ada.rushes()[0].game) == (HEARTS.position, "rummikub")
