from importlib import import_module
from unittest.mock import patch

from analyzer.puzzles.answers import Questions, answer_to
from analyzer.puzzles.puzzle import Puzzle
from analyzer.puzzles.solution import solution_of

PUZZLE = Puzzle.from_keys({"table": "4-8h | 8cds", "hand": "3h 9h 8h Kc"})


def test_the_other_plays_go_on_from_the_best_without_solving_it_again():
    best, solver = solution_of(PUZZLE), import_module("analyzer.solver.solve")
    with patch.object(solver, "search", wraps=solver.search) as search:
        plays, proved = answer_to(PUZZLE, Questions(alternatives=5), best).alternatives
    assert proved and plays[0] is best
    assert len({play.played for play in plays}) == 5
    assert all(best.played in call.args[0].other_than for call in search.call_args_list)


def test_with_no_time_left_the_best_play_stands_alone_and_says_so():
    best = solution_of(PUZZLE)
    answer = answer_to(PUZZLE, Questions(alternatives=5, time_limit=0), best)
    assert answer.alternatives == ((best,), False) and "time limit" in answer.notes[0]


def test_advice_keeps_to_the_pins_and_is_the_first_of_its_choices():
    keys = {"table": "r4-8|k9 b9 o9 r9|b1-3", "hand": "r6 j k10 k11 o13 b5 o2", "others": "7 9"}
    puzzle = Puzzle.from_keys(keys | {"keep": "j", "leave": "r4-8"})
    answer = answer_to(puzzle, Questions(), solution_of(puzzle))
    advice = answer.to_json()["advice"]
    assert set(advice["played"]) <= {"k10", "k11"} and "5 tiles" not in advice["reason"]
    assert advice["choices"][0] == {key: advice[key] for key in advice["choices"][0]}
    assert list(answer.advised_play.played) == list(advice["played"])
